package dispatch

import "aponta/internal/request"

// shownRequests is the length of the panel's history.
const shownRequests = 50

// shown returns the latest requests and any older unfinished one.
func (d *Dispatcher) shown() []request.Request { return requestsOf(d.ledger.Recent(shownRequests)) }

// cards returns the shown requests as the panel draws them.
func (d *Dispatcher) cards() []request.Request { return d.shown() }
