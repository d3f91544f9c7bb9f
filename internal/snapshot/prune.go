package snapshot

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aponta/internal/disk"
	"aponta/internal/text"
)

const (
	pruneInterval = 10 * time.Minute
	// Past maxPacks, the packs smaller than smallPack are merged into one.
	maxPacks  = 64
	smallPack = 4 << 20
)

func (s *Store) pruneIfDue() error {
	if time.Since(s.prunedAt) < pruneInterval && s.blobs.size() <= s.limits.storeBytes {
		return nil
	}
	s.prunedAt = time.Now()
	if err := s.prune(); err != nil {
		return text.T("undo.storeFailed", s.dir, err)
	}
	return nil
}

// prune gives the space first to the project as it is and to turns under way,
// then to displaced copies, then to finished turns; the newest first in each.
func (s *Store) prune() error {
	turns, err := s.records.all()
	if err != nil {
		return err
	}
	slices.SortFunc(turns, func(a, b *record) int { return b.Began.Compare(a.Began) })
	live := &liveSet{Store: s, hashes: map[hash]bool{}, trees: map[hash]bool{}}
	live.addFolder(s.latest)
	var ended []*record
	for _, turn := range turns {
		switch {
		case time.Since(turn.Began) > s.limits.requestAge:
			s.records.remove(turn.ID)
		case turn.Ended:
			ended = append(ended, turn)
		default:
			live.addTree(turn.Before)
		}
	}
	displaced := s.pruneDisplaced(s.limits.storeBytes - live.bytes)
	room := s.limits.storeBytes - displaced
	// Direct edits come by the dozen, and must not push out the turns, so each kind has the limit to itself.
	counts := map[bool]int{}
	for _, turn := range ended {
		counts[turn.Direct]++
		if counts[turn.Direct] > s.limits.requests || !live.addTurn(turn, room) {
			s.records.remove(turn.ID)
		}
	}
	return s.compact(live.hashes, s.blobs.size() > room)
}

// liveSet is the blobs to keep.
type liveSet struct {
	*Store
	hashes, trees map[hash]bool
	bytes         int64
}

func (l *liveSet) add(sum hash) {
	if !l.hashes[sum] {
		l.hashes[sum] = true
		l.bytes += l.blobs.index[sum].size
	}
}

func (l *liveSet) addFolder(dir *folder) {
	if dir == nil {
		return
	}
	for i := range dir.Entries {
		l.add(dir.Entries[i].State.Hash)
		l.addFolder(dir.Entries[i].Folder)
	}
}

func (l *liveSet) addTree(root state) {
	l.add(root.Hash)
	if root.Kind != kindFolder || l.trees[root.Hash] {
		return
	}
	l.trees[root.Hash] = true
	// A tree that is lost has nothing to keep; End will say so.
	children, _ := l.children(root)
	for _, inner := range children {
		l.addTree(inner)
	}
}

// addTurn adds all of a finished turn's blobs if they fit in room.
func (l *liveSet) addTurn(turn *record, room int64) bool {
	extra, total := map[hash]bool{}, l.bytes
	for _, changed := range turn.Changes {
		for _, side := range []state{changed.Before, changed.After, changed.Without, changed.Displaced, changed.Placed} {
			if !l.hashes[side.Hash] && !extra[side.Hash] {
				extra[side.Hash] = true
				total += l.blobs.index[side.Hash].size
			}
		}
	}
	if total > room {
		return false
	}
	maps.Copy(l.hashes, extra)
	l.bytes = total
	return true
}

// pruneDisplaced returns the size of the copies that it keeps. The newest ones
// stay whatever their size.
func (s *Store) pruneDisplaced(room int64) (kept int64) {
	operations, _ := os.ReadDir(s.displacedRoot())
	for i, operation := range slices.Backward(operations) {
		dir := filepath.Join(s.displacedRoot(), operation.Name())
		info, err := operation.Info()
		if err != nil {
			continue
		}
		size := folderSize(dir)
		if time.Since(info.ModTime()) > s.limits.displacedAge || (kept+size > room && i < len(operations)-1) {
			os.RemoveAll(dir)
		} else {
			kept += size
		}
	}
	return kept
}

func folderSize(dir string) (size int64) {
	_ = filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && disk.IsFile(path, info) {
			size += info.Size()
		}
		return err
	})
	return size
}

// compact rewrites the packs that are damaged, mostly garbage or, when space is
// short, hold any. An old pack goes only once its live blobs are durable elsewhere.
func (s *Store) compact(live map[hash]bool, short bool) error {
	b := &s.blobs
	kept, keptBytes := map[int][]hash{}, map[int]int64{}
	for sum := range live {
		if at, ok := b.index[sum]; ok {
			kept[at.pack] = append(kept[at.pack], sum)
			keptBytes[at.pack] += at.size + rowBytes
		}
	}
	defer b.discard()
	var obsolete []int
	for pack, found := range b.packs {
		garbage := found.Size - footerBytes - keptBytes[pack]
		wasteful := len(kept[pack]) == 0 || garbage > found.Size/2 || (short && garbage != 0)
		oneOfTooMany := len(b.packs) > maxPacks && found.Size < smallPack
		if !wasteful && !oneOfTooMany && !b.damaged[pack] {
			continue
		}
		obsolete = append(obsolete, pack)
		for _, sum := range kept[pack] {
			if err := b.copyToDraft(sum); err != nil {
				return err
			}
		}
	}
	if err := b.commit(); err != nil {
		return err
	}
	for _, pack := range obsolete {
		os.Remove(b.path(pack))
	}
	return b.refresh()
}

// copyToDraft copies a blob into the draft pack, unless it turns out damaged.
func (b *blobs) copyToDraft(sum hash) error {
	data, err := b.get(sum)
	if !b.has(sum) {
		return nil
	}
	if err != nil {
		return err
	}
	return b.append(sum, data)
}
