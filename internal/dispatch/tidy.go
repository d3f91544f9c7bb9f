package dispatch

import (
	"time"

	"aponta/internal/clock"
	"aponta/internal/ledger"
	"aponta/internal/report"
)

// tidyEvery spaces out the tidying, which reads the whole project.
const tidyEvery = 5 * time.Second

// tidyLoop keeps the snapshot baseline warm, so that a delivery has little left
// to read, and prunes what is no longer needed.
func (d *Dispatcher) tidyLoop() {
	d.recordFinishedUndos()
	for {
		logFailure("take the baseline", d.workspace.Warm(d.ctx))
		logFailure("prune requests", d.ledger.Prune(d.stillNeeded))
		logFailure("prune picks", d.drafts.Prune())
		report.Prune(d.project)
		if !clock.Sleep(d.ctx, tidyEvery) {
			return
		}
		select {
		case <-d.ctx.Done():
			return
		case <-d.tidy:
		}
	}
}

func (d *Dispatcher) stillNeeded(record ledger.Record) bool {
	_, followed := d.turns.get(record.ID)
	return followed || ledger.IsWaiting(record) || record.State.Running()
}
