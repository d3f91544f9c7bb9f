package snapshot

import (
	"hash/maphash"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// A file's time tells only of its last write. So the project is looked at while
// a turn runs, and each version that turns up is kept with its time.

const (
	// Past these, as when a log is written without pause, the looks stop and later writes are in doubt.
	maxTrailScans = 500
	maxTrailBytes = 256 << 20
	// A file's time runs behind the real one by up to a tick of the kernel's clock, or
	// of a file system that keeps whole seconds.
	usualClockTick   = 4 * time.Millisecond
	longestClockTick = 16 * time.Millisecond
	coarseClockTick  = 2 * time.Second
)

// trail is what the looks found during one turn. It does not outlast the process.
type trail struct {
	turn *record
	// root is the project at the latest look, which began at looked.
	root   state
	looked time.Time
	// listed is the look before the latest scan.
	listed time.Time
	// stats sums up the stats of the project's files, so that most looks need no scan.
	stats  uint64
	writes map[string][]sighting

	scans      int
	storeBytes int64
}

// sighting is an attribution.Write whose bytes are in the store.
type sighting struct {
	state
	from, to, since time.Time
	// own says that we wrote it, for a direct edit.
	own bool
}

// add passes over a write of ours, which a look finds a second time.
func (t *trail) add(name string, next sighting) {
	known := t.writes[name]
	if len(known) == 0 || !known[len(known)-1].own || known[len(known)-1].state != next.state {
		t.writes[name] = append(known, next)
	}
}

// trailOf returns a turn's trail. One that begins after a restart has no earlier look.
func (s *Store) trailOf(turn *record) *trail {
	found, ok := s.trails.Load(turn.ID)
	if ok {
		return found.(*trail)
	}
	fresh := &trail{turn: turn, root: turn.Before, writes: map[string][]sighting{}, storeBytes: s.blobs.size()}
	for _, own := range turn.OwnWrites {
		s.addOwn(fresh, own)
	}
	s.trails.Store(turn.ID, fresh)
	return fresh
}

// Look notes what was written since the last look at a running turn. It returns
// how long a look takes that finds nothing.
func (s *Store) Look(id string) (time.Duration, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seen, err := s.runningTrail(id)
	if err != nil || seen.scans >= maxTrailScans || s.blobs.size()-seen.storeBytes > maxTrailBytes {
		return 0, err
	}
	started := time.Now()
	stats := sumStats(s.latest)
	cost := time.Since(started)
	if stats == seen.stats && seen.scans > 0 {
		seen.looked = started
		return cost, nil
	}
	if err := s.ready(); err != nil {
		return cost, err
	}
	seen.scans++
	_, err = s.extend(seen)
	if err == nil {
		seen.stats = stats
	}
	return cost, err
}

func (s *Store) runningTrail(id string) (*trail, error) {
	found, ok := s.trails.Load(id)
	if ok {
		return found.(*trail), nil
	}
	turn, err := s.records.load(id)
	if err != nil {
		return nil, err
	}
	if turn.Ended {
		return &trail{scans: maxTrailScans}, nil
	}
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.trailOf(turn), nil
}

var statSeed = maphash.MakeSeed()

// sumStats changes when a folder that the latest scan knew does, or a file in it.
func sumStats(dir *folder) (sum uint64) {
	if dir == nil {
		return 0
	}
	open, err := openFolder(dir.path)
	if err != nil {
		return 0
	}
	defer open.close()
	own, _ := open.stat(".")
	sum = maphash.Comparable(statSeed, own)
	for i := range dir.Entries {
		item := &dir.Entries[i]
		if item.Folder != nil {
			sum += sumStats(item.Folder)
		} else if item.State.hasBytes() || item.State.noticed() {
			found, _ := open.stat(item.Name)
			sum += maphash.Comparable(statSeed, found)
		}
	}
	return sum
}

// extend scans the project, adds what is new to a trail, and returns the scan's root.
func (s *Store) extend(seen *trail) (state, error) {
	started := time.Now()
	root, err := s.scan(s.open, seen.turn)
	if err != nil {
		return absent, err
	}
	ended := time.Now()
	err = s.eachDifference("", seen.root, root, func(name string, before, now state) {
		since := seen.looked
		// A file that is made after git has listed the project passes for an ignored one until the next scan.
		if before.Kind == kindIgnored && now.hasBytes() {
			since = seen.listed
		}
		from, to := s.writeTime(name, laterOf(since, seen.turn.Began), ended)
		seen.add(name, sighting{state: now, from: from, to: to, since: since})
	})
	seen.listed = seen.looked
	seen.root = root
	seen.looked = started
	if err != nil {
		// The tree of an earlier look was pruned, so nothing is known of the time before this one.
		clear(seen.writes)
	}
	return root, nil
}

func (s *Store) eachDifference(name string, before, after state, found func(name string, before, now state)) error {
	if before == after {
		return nil
	}
	if asFile(before) != asFile(after) {
		found(name, before, asFile(after))
	}
	old, err := s.children(before)
	if err != nil {
		return err
	}
	now, err := s.children(after)
	if err != nil {
		return err
	}
	all := map[string]state{}
	maps.Copy(all, old)
	maps.Copy(all, now)
	for item := range all {
		if err := s.eachDifference(path.Join(name, item), child(before, old, item), child(after, now, item), found); err != nil {
			return err
		}
	}
	return nil
}

// writeTime narrows the time between two looks to that of a path's last write. It
// goes by the change time, which `cp -p` and `mv` do not carry over. A path that is
// gone, or that moved with its folder, changed no later than the nearest folder that did.
func (s *Store) writeTime(name string, since, until time.Time) (from, to time.Time) {
	for _, found := range slices.Backward(s.statsDownTo(name)) {
		changed := time.Unix(0, found.Changed)
		tick := tickOf(changed)
		if changed.Add(max(tick, longestClockTick)).Before(since) || changed.After(until) {
			continue
		}
		to = laterOf(since, earlierOf(changed.Add(tick), until))
		if found.Mode.IsDir() {
			return since, to
		}
		return laterOf(changed, since), to
	}
	return since, until
}

func tickOf(changed time.Time) time.Duration {
	if changed.Nanosecond() == 0 {
		return coarseClockTick
	}
	return usualClockTick
}

// statsDownTo returns the stats that the latest scan found from the root to a path, as far as it exists.
func (s *Store) statsDownTo(name string) (stats []stat) {
	dir := s.latest
	for part := range strings.SplitSeq(name, "/") {
		stats = append(stats, dir.found)
		at, ok := dir.find(part)
		if !ok {
			break
		}
		if dir.Entries[at].Folder == nil {
			return append(stats, dir.Entries[at].found)
		}
		dir = dir.Entries[at].Folder
	}
	return stats
}

func laterOf(one, other time.Time) time.Time {
	if one.After(other) {
		return one
	}
	return other
}

func earlierOf(one, other time.Time) time.Time {
	if one.Before(other) {
		return one
	}
	return other
}
