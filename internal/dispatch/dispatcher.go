// Package dispatch moves requests between the packages that own the daemon's
// data: ledger, roster, drafts, workspace and pages. None of those knows another.
package dispatch

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"

	"aponta/internal/agent"
	"aponta/internal/clock"
	"aponta/internal/direct/style"
	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/pages"
	"aponta/internal/project"
	"aponta/internal/roster"
	"aponta/internal/store"
	"aponta/internal/workspace"
)

// Dispatcher answers the daemon's calls, and hands each request to one agent, once.
type Dispatcher struct {
	project   *project.Project
	store     *store.Store
	ledger    *ledger.Ledger
	roster    *roster.Roster
	drafts    *drafts.Drafts
	workspace *workspace.Workspace
	pages     *pages.Pages
	styles    *style.Editor

	// Each of these answers the calls of its own subject, and can reach only the owners that it names.
	undoer
	pictureTaker
	cardMaker

	turns turns
	// handovers has a lock for each request whose report is being written, since
	// a delivery and a copy would write the same file.
	handovers keyedLock
	// editing lets one direct edit be written, or taken back, at a time.
	editing  sync.Mutex
	wordings wordings

	changed clock.Broadcast
	// schedule wakes the scheduler, and tidy the loop that prunes.
	schedule, tidy clock.Signal

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup
}

// Open loads the state in dir, picks up the requests that an earlier daemon left
// unfinished, and starts delivering.
func Open(dir string, p *project.Project, adapters []agent.Adapter) (*Dispatcher, error) {
	d, err := load(dir, p, adapters)
	if err != nil {
		return nil, err
	}
	d.start()
	return d, nil
}

func load(dir string, p *project.Project, adapters []agent.Adapter) (*Dispatcher, error) {
	db, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	d := &Dispatcher{project: p, store: db, schedule: clock.NewSignal(), tidy: clock.NewSignal()}
	d.pages = pages.New(&d.changed)
	d.styles = style.NewEditor(p)
	var ledgerErr, rosterErr, draftsErr error
	d.ledger, ledgerErr = ledger.Open(db, d.changed.Send)
	d.roster, rosterErr = roster.Open(db, p, adapters, d.changed.Send)
	d.drafts, draftsErr = drafts.Open(drafts.Config{Project: p, Store: db, Changed: d.changed.Send, Shown: d.shown, Sent: d.wasSent})
	if err := errors.Join(ledgerErr, rosterErr, draftsErr); err != nil {
		if draftsErr == nil {
			d.drafts.Close()
		}
		db.Close()
		return nil, err
	}
	d.workspace = workspace.Open(filepath.Join(dir, "snapshots"), p)
	d.ctx, d.stop = context.WithCancel(context.Background())
	d.undoer = undoer{ctx: d.ctx, project: p, ledger: d.ledger, roster: d.roster, workspace: d.workspace, schedule: d.schedule}
	d.pictureTaker = pictureTaker{ctx: d.ctx, project: p, ledger: d.ledger, drafts: d.drafts, pages: d.pages, tidy: d.tidy}
	d.cardMaker = cardMaker{project: p, ledger: d.ledger, roster: d.roster, pages: d.pages}
	return d, nil
}

func (d *Dispatcher) start() {
	d.resume()
	d.endChecks()
	d.tasks.Go(newScheduler(d).run)
	d.tasks.Go(func() { d.roster.Run(d.ctx) })
	d.tasks.Go(d.tidyLoop)
}

// Close stops following, and leaves every request for the next daemon.
func (d *Dispatcher) Close() error {
	d.stop()
	d.tasks.Wait()
	d.styles.Close()
	d.drafts.Close()
	logFailure("close snapshots", d.workspace.Close())
	return d.store.Close()
}

// Changed returns a channel that closes at the next change to anything shown.
func (d *Dispatcher) Changed() <-chan struct{} { return d.changed.Next() }

func logFailure(what string, err error) {
	if err != nil {
		slog.Warn("cannot "+what, "error", err)
	}
}
