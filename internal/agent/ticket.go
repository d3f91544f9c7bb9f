package agent

import (
	"encoding/json"

	"aponta/internal/text"
)

// Ticket is an adapter's own record of one delivery. It is stored, so a later
// version of the adapter must still read it.
type Ticket = json.RawMessage

// TicketForm is the type in which an adapter reads its tickets.
type TicketForm interface {
	// Valid reports whether this version of the adapter can act on the ticket.
	Valid() bool
}

// ReadTicket decodes a stored ticket. Its error is meant for the user.
func ReadTicket[T TicketForm](stored Ticket) (T, error) {
	var ticket T
	if json.Unmarshal(stored, &ticket) != nil || !ticket.Valid() {
		return ticket, text.T("agent.badTicket")
	}
	return ticket, nil
}
