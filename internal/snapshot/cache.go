package snapshot

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// stat is what tells, without reading a path, that it has not changed.
type stat struct {
	Mode              fs.FileMode
	Size              int64
	Modified, Changed int64
	ID                uint64
}

// folder is one folder as the latest scan saw it. The next scan updates it in place.
type folder struct {
	// Stat is the folder's stat when Entries was read, or zero if that was too recent to trust.
	Stat    stat
	Entries []entry

	path   string
	listed names
	// found is its stat in this scan, taken with those of its neighbours.
	found stat
	// unread points at the entries whose bytes this scan has to read.
	unread []*entry
	bytes  int64
}

type entry struct {
	Name  string
	State state
	// Stat is the path's stat when State was read, or zero if that was too recent to trust.
	Stat   stat
	Folder *folder

	found stat
}

// names is the project's file list as a tree; a file maps to nil.
type names map[string]names

// listing keeps the list beside its tree, since it seldom changes between scans.
type listing struct {
	files []string
	root  names
}

func (l *listing) update(files []string) {
	if l.root != nil && slices.Equal(files, l.files) {
		return
	}
	l.files, l.root = files, names{}
	for _, file := range files {
		parent := l.root
		for name, rest, deeper := strings.Cut(file, "/"); ; name, rest, deeper = strings.Cut(rest, "/") {
			if !deeper {
				parent[name] = nil
				break
			}
			if parent[name] == nil {
				parent[name] = names{}
			}
			parent = parent[name]
		}
	}
}

func (dir *folder) find(name string) (int, bool) {
	return slices.BinarySearchFunc(dir.Entries, name, func(e entry, name string) int { return strings.Compare(e.Name, name) })
}

// loadCache returns the scan that an earlier process saved, or an empty one.
func (s *Store) loadCache() *folder {
	var saved folder
	if loadValue(filepath.Join(s.dir, "cache"), &saved) != nil {
		return &folder{}
	}
	return &saved
}

// saveCache writes the cache only once so many files were read that it will save time.
func (s *Store) saveCache() error {
	const worthSaving = 200
	if s.unsaved < worthSaving {
		return nil
	}
	s.unsaved = 0
	return saveValue(filepath.Join(s.dir, "cache"), s.latest)
}
