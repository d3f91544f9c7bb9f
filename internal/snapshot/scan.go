package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"aponta/internal/text"
)

// scanner is one pass over the project.
type scanner struct {
	*Store
	// trustedUntil is the latest change time at which a stat is old enough to be trusted.
	trustedUntil int64
	// ending is the turn whose second snapshot this is, if any.
	ending *record
}

// scan stores the project as it is now, durably, and returns its root.
func (s *Store) scan(ctx context.Context, ending *record) (state, error) {
	pass := scanner{s, time.Now().Add(-s.limits.statTrustAge).UnixNano(), ending}
	files, err := s.project.Files()
	if err != nil {
		return absent, text.T("undo.scanFailed", err)
	}
	if len(files) > s.limits.projectFiles {
		return absent, text.T("undo.tooManyFiles", len(files), s.limits.projectFiles)
	}
	s.listing.update(files)
	if s.latest == nil {
		s.latest = s.loadCache()
	}
	s.latest.path, s.latest.listed = s.project.Root, s.listing.root
	defer s.blobs.discard()
	root, err := pass.run(ctx)
	s.blobs.holdsLatest = err == nil
	if _, explained := errors.AsType[text.Phrase](err); err != nil && !explained {
		return absent, text.T("undo.scanFailed", err)
	}
	return root, err
}

func (s scanner) run(ctx context.Context) (state, error) {
	var folders []*folder
	for level := []*folder{s.latest}; len(level) > 0; level = subfolders(level) {
		if err := inParallel(ctx, level, s.inspect); err != nil {
			return absent, err
		}
		folders = append(folders, level...)
	}
	if err := s.fitBudget(folders); err != nil {
		return absent, err
	}
	stale := slices.DeleteFunc(folders, func(dir *folder) bool { return len(dir.unread) == 0 })
	for _, dir := range stale {
		s.unsaved += len(dir.unread)
	}
	if err := inParallel(ctx, stale, func(dir *folder) error { return s.read(ctx, dir) }); err != nil {
		return absent, err
	}
	var scratch []byte
	tree, err := s.storeTree(s.latest, &scratch)
	if err != nil {
		return absent, err
	}
	return state{Kind: kindFolder, Hash: tree}, s.blobs.commit()
}

func subfolders(level []*folder) (next []*folder) {
	for _, dir := range level {
		for i := range dir.Entries {
			if inner := dir.Entries[i].Folder; inner != nil {
				next = append(next, inner)
			}
		}
	}
	return next
}

// inspect brings a folder's entries up to date, short of reading any file.
func (s scanner) inspect(dir *folder) error {
	open, err := openFolder(dir.path)
	if err == nil {
		defer open.close()
		err = s.update(dir, open)
	}
	if err != nil && dir != s.latest {
		// storeTree records a folder without a path as unknown.
		*dir = folder{}
		return nil
	}
	return err
}

// update reads a folder's names again unless both its stat and the file list agree
// with the known ones. On FAT and some mounts, a new name leaves that stat alone.
func (s scanner) update(dir *folder, open handle) error {
	var err error
	if dir == s.latest {
		dir.found, err = open.stat(".")
	}
	if err != nil || (dir.found == dir.Stat && s.inspectEntries(dir, open)) {
		return err
	}
	if err := dir.readNames(); err != nil {
		return err
	}
	dir.Stat = s.trustedStat(dir.found)
	s.inspectEntries(dir, open)
	return nil
}

// inspectEntries reports whether every entry and every listed name is there.
func (s scanner) inspectEntries(dir *folder, open handle) bool {
	dir.unread, dir.bytes = nil, 0
	allThere := true
	var unlisted []*entry
	for i := range dir.Entries {
		item := &dir.Entries[i]
		if inner, listed := dir.listed[item.Name]; listed {
			allThere = s.inspectEntry(dir, open, item, inner, true) && allThere
		} else {
			unlisted = append(unlisted, item)
		}
	}
	aliases := respelled(dir, unlisted)
	for _, item := range unlisted {
		alias, listed := aliases[item]
		allThere = s.inspectEntry(dir, open, item, dir.listed[alias], listed) && allThere
	}
	return allThere && len(dir.Entries)-len(unlisted) == len(dir.listed)
}

func (dir *folder) readNames() error {
	listed, err := os.ReadDir(dir.path)
	if err != nil {
		return err
	}
	entries := make([]entry, len(listed))
	for i, item := range listed {
		entries[i].Name = item.Name()
		if at, ok := dir.find(item.Name()); ok {
			entries[i] = dir.Entries[at]
		}
	}
	dir.Entries = entries
	return nil
}

// respelled maps entries to git's spelling of them, which may differ in
// case or in how accents are composed where the file system ignores that.
func respelled(dir *folder, unlisted []*entry) map[*entry]string {
	if len(unlisted) == 0 || len(dir.Entries)-len(unlisted) == len(dir.listed) {
		return nil
	}
	aliases := map[*entry]string{}
	for alias := range dir.listed {
		if _, ok := dir.find(alias); ok {
			continue
		}
		wanted, err := os.Lstat(filepath.Join(dir.path, alias))
		if err != nil {
			continue
		}
		for _, item := range unlisted {
			if info, err := os.Lstat(filepath.Join(dir.path, item.Name)); err == nil && os.SameFile(info, wanted) {
				aliases[item] = alias
			}
		}
	}
	return aliases
}

// inspectEntry reports whether the entry could be found.
func (s scanner) inspectEntry(dir *folder, open handle, item *entry, inner names, listed bool) bool {
	found, err := open.stat(item.Name)
	switch {
	case err == nil && found.Mode.IsDir():
		path := filepath.Join(dir.path, item.Name)
		// Git never lists an empty folder, yet a file created there is a new one.
		if inner == nil && !holdsOnlyFolders(path) {
			*item = entry{Name: item.Name, State: state{Kind: kindIgnored}}
			return true
		}
		if item.Folder == nil {
			item.Folder = &folder{}
		}
		item.Folder.path, item.Folder.listed, item.Folder.found = path, inner, found
		item.State, item.Stat = state{Kind: kindFolder, Perm: found.Mode.Perm()}, stat{}
	case !listed:
		s.inspectIgnored(dir, item, found)
	case err != nil || found.Size > s.limits.fileBytes:
		*item = entry{Name: item.Name, State: skipped(found)}
	default:
		dir.bytes += found.Size
		if found != item.Stat || item.State.Kind == kindIgnored || (!s.blobs.holdsLatest && !s.blobs.has(item.State.Hash)) {
			*item = entry{Name: item.Name, found: found}
			dir.unread = append(dir.unread, item)
		}
	}
	return err == nil
}

func skipped(found stat) state {
	return state{Kind: kindSkipped, Hash: hashOf(fmt.Append(nil, found))}
}

// holdsOnlyFolders stops at the first file, and at the first crowded folder, so
// it is quick on node_modules.
func holdsOnlyFolders(path string) bool {
	const crowded = 32
	dir, err := os.Open(path)
	if err != nil {
		return false
	}
	entries, err := dir.ReadDir(crowded)
	dir.Close()
	if (err != nil && !errors.Is(err, io.EOF)) || len(entries) == crowded {
		return false
	}
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() }) &&
		!slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !holdsOnlyFolders(filepath.Join(path, e.Name())) })
}

func (s scanner) trustedStat(found stat) stat {
	if max(found.Modified, found.Changed) > s.trustedUntil {
		return stat{}
	}
	return found
}

// read stores a folder's new and changed files. A file that is written meanwhile
// has a new stat, so the next scan reads it again.
func (s scanner) read(ctx context.Context, dir *folder) error {
	for _, item := range dir.unread {
		if err := ctx.Err(); err != nil {
			return err
		}
		read, err := readBytes(filepath.Join(dir.path, item.Name), item.found.Mode, item.found.Size, s.limits.fileBytes)
		if err != nil {
			item.State = skipped(item.found)
			continue
		}
		read.Hash, err = s.blobs.put(read.data)
		if err != nil {
			return err
		}
		item.State, item.Stat = read.state, s.trustedStat(item.found)
	}
	return nil
}

func (s scanner) storeTree(dir *folder, scratch *[]byte) (hash, error) {
	for i := range dir.Entries {
		var err error
		switch item := &dir.Entries[i]; {
		case item.Folder == nil:
		case item.Folder.path == "":
			item.State, item.Folder = state{Kind: kindSkipped}, nil
		default:
			item.State.Hash, err = s.storeTree(item.Folder, scratch)
		}
		if err != nil {
			return hash{}, err
		}
	}
	tree := (*scratch)[:0]
	for i := range dir.Entries {
		tree = appendTreeRow(tree, dir.Entries[i].Name, dir.Entries[i].State)
	}
	*scratch = tree
	return s.blobs.put(tree)
}

// inParallel calls work on every folder, and stops at the first error.
func inParallel(ctx context.Context, folders []*folder, work func(*folder) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 8, len(folders)) {
		workers.Go(func() {
			for at := int(next.Add(1)); at <= len(folders) && ctx.Err() == nil; at = int(next.Add(1)) {
				if err := work(folders[at-1]); err != nil {
					fail(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
