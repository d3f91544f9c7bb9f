// Package snapshot records a project before and after each request's turn, and
// undoes and redoes the difference without losing anyone's saved bytes.
//
// A store is a folder:
//
//	format        the format version
//	packs/        raw bytes, found by their SHA-256
//	requests/     one record for each request
//	displaced/    plain copies of whatever an undo or a redo replaced
//	journal       the undo or redo under way, if any
//	cache         the latest scan, so that a new process need not read every file
package snapshot

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"aponta/internal/attribution"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// limits are fields so that tests can lower them. docs/undo.md states the caps.
type limits struct {
	fileBytes    int64
	projectBytes int64
	projectFiles int
	storeBytes   int64
	requests     int
	requestAge   time.Duration
	displacedAge time.Duration
	// A file can change again within one tick of its file system's clock (two
	// seconds on FAT) and keep its stat, so a stat younger than this is not trusted.
	statTrustAge time.Duration
}

var defaultLimits = limits{
	fileBytes:    10 << 20,
	projectBytes: 1 << 30,
	projectFiles: 200_000,
	storeBytes:   2 << 30,
	requests:     200,
	requestAge:   14 * 24 * time.Hour,
	displacedAge: 30 * 24 * time.Hour,
	statTrustAge: 2500 * time.Millisecond,
}

// Store holds one project's snapshots. It is safe for concurrent use within the
// one process that serves the project.
type Store struct {
	dir     string
	project *project.Project
	limits  limits
	records records
	// trails has the *trail of each running turn, by its id. One is read and changed under mu.
	trails sync.Map

	// open ends at Close, which stops a scan under way.
	open  context.Context
	close context.CancelFunc

	// scrubbedAt is the Unix time of the latest Scrub.
	scrubbedAt atomic.Int64

	// mu guards the fields below, and is held through each scan, undo and redo.
	mu       sync.Mutex
	blobs    blobs
	latest   *folder
	listing  listing
	budget   budget
	unsaved  int
	prunedAt time.Time
	// checkpoint is told of each step of an undo, so that tests can interfere.
	checkpoint func(step string) error
}

// Open opens or creates the store in dir, and finishes or reverses an undo that a crash cut short.
// A store that cannot be used says why at each use, and works again once the cause is gone.
func Open(dir string, p *project.Project) *Store {
	s := &Store{
		dir:        dir,
		project:    p,
		limits:     defaultLimits,
		records:    records{dir: filepath.Join(dir, "requests")},
		blobs:      blobs{dir: filepath.Join(dir, "packs")},
		checkpoint: func(string) error { return nil },
	}
	s.open, s.close = context.WithCancel(context.Background())
	if s.prepare() == nil {
		_ = s.resolveJournal()
	}
	return s
}

// Close stops a scan under way and waits for an undo to finish.
func (s *Store) Close() error {
	s.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	return nil
}

// ready checks that the store can be used. Call it first after taking mu.
func (s *Store) ready() error {
	if s.open.Err() != nil {
		return text.T("undo.closed")
	}
	// The folder may have been removed, as the error for a damaged store advises.
	if err := s.prepare(); err != nil {
		return err
	}
	if err := s.blobs.refresh(); err != nil {
		return text.T("undo.storeFailed", s.dir, err)
	}
	return s.resolveJournal()
}

// Warm stores the project as it is now, so that the next snapshot has little to
// read, and prunes the store.
func (s *Store) Warm(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.open, cancel)()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return err
	}
	// Pruning may free the very space that the scan lacked.
	_, scanErr := s.scan(ctx, nil)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Join(scanErr, s.saveCache(), s.pruneIfDue())
}

// Begin takes the snapshot before a request's turn. It is on disk on return.
func (s *Store) Begin(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return err
	}
	s.Forget(id)
	head := s.readHead()
	began := time.Now()
	tree, err := s.scan(s.open, nil)
	if err != nil {
		return err
	}
	turn := &record{ID: id, Began: began, Before: tree, LeftOut: s.budget.leftOut, NestedHeads: s.nestedHeads(), Heads: []string{<-head}}
	s.trailOf(turn).looked = began
	return s.records.save(turn)
}

// End takes the snapshot after a request's turn, and returns what changed and whose work that is.
func (s *Store) End(id string, evidence attribution.Evidence) (request.Changes, error) {
	defer s.trails.Delete(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return request.Changes{}, err
	}
	turn, err := s.records.load(id)
	if err != nil {
		return request.Changes{}, err
	}
	if turn.Ended {
		return turn.summary(), nil
	}
	head := s.readHead()
	after, err := s.extend(s.trailOf(turn))
	if err != nil {
		return request.Changes{}, err
	}
	turn.Doubt = evidence.Doubt
	if err := s.compare(turn, after, evidence); err != nil {
		return request.Changes{}, err
	}
	turn.Ended, turn.Heads = true, append(turn.Heads, <-head)
	if err := s.records.save(turn); err != nil {
		return request.Changes{}, err
	}
	// The result stands even if pruning fails; Warm reports that.
	_ = s.pruneIfDue()
	return turn.summary(), nil
}

// readHead asks git while the caller scans.
func (s *Store) readHead() <-chan string {
	head := make(chan string, 1)
	go func() { head <- s.project.Head() }()
	return head
}

// Forget drops the snapshot of a request that was never sent.
func (s *Store) Forget(id string) {
	s.trails.Delete(id)
	if s.checkFormat() == nil {
		s.records.remove(id)
	}
}

// Changes returns what a finished turn changed, and which of it is undone.
func (s *Store) Changes(id string) (request.Changes, error) {
	if err := s.checkFormat(); err != nil {
		return request.Changes{}, err
	}
	turn, err := s.records.loadEnded(id)
	if err != nil {
		return request.Changes{}, err
	}
	return turn.summary(), nil
}
