package snapshot

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"aponta/internal/text"
)

// budget is what the latest scan did to keep a large project within the size limit.
type budget struct {
	// leftOut has the binaries of which no copy was taken, by their paths from the root.
	leftOut map[string]stat
	// sniffed remembers which files are binary, so that each version is opened once.
	sniffed map[string]sniffedFile
}

type sniffedFile struct {
	found  stat
	binary bool
}

// sizedFile is a plain file that counts towards the limit.
type sizedFile struct {
	name  string
	found stat
	dir   *folder
	item  *entry
}

// fitBudget leaves out the largest binaries until the rest fits the limit.
//
// A turn's second snapshot must make the same choice as its first, or files that
// nobody touched would seem changed. So it leaves out the same ones, and has as
// much room again for what the turn added. Past that, it leaves out only what the
// turn wrote.
func (s scanner) fitBudget(folders []*folder) error {
	s.budget.leftOut = map[string]stat{}
	limit := s.limits.projectBytes
	if s.ending != nil {
		limit *= 2
		s.leaveOutAsBefore(folders)
	}
	var total int64
	for _, dir := range folders {
		total += dir.bytes
	}
	if total > limit {
		total = s.leaveOutLargest(folders, total, limit)
	}
	if total > limit {
		return text.T("undo.projectTooLarge", total>>20, s.limits.projectBytes>>20)
	}
	return nil
}

// leaveOutAsBefore also follows a file that was moved, since an undo would
// otherwise delete it under its new name and could not restore the old one.
func (s scanner) leaveOutAsBefore(folders []*folder) {
	if len(s.ending.LeftOut) == 0 {
		return
	}
	gone := map[stat]bool{}
	for name, then := range s.ending.LeftOut {
		if !exists(s.project.Abs(name)) {
			gone[keptByMove(then)] = true
		}
	}
	for _, file := range s.sizedFiles(folders) {
		_, wasLeftOut := s.ending.LeftOut[file.name]
		if wasLeftOut || gone[keptByMove(file.found)] {
			s.leaveOut(file)
		}
	}
}

func keptByMove(of stat) stat { return stat{Size: of.Size, Modified: of.Modified, ID: of.ID} }

// leaveOutLargest returns the size of what remains.
func (s scanner) leaveOutLargest(folders []*folder, total, limit int64) int64 {
	files := s.sizedFiles(folders)
	slices.SortFunc(files, func(a, b sizedFile) int {
		return cmp.Or(cmp.Compare(b.found.Size, a.found.Size), strings.Compare(a.name, b.name))
	})
	sniffed := map[string]sniffedFile{}
	for _, file := range files {
		if total <= limit {
			break
		}
		if s.olderThanTurn(file) {
			continue
		}
		sniffed[file.name] = s.sniff(file)
		if sniffed[file.name].binary {
			s.leaveOut(file)
			total -= file.found.Size
		}
	}
	s.budget.sniffed = sniffed
	return total
}

// olderThanTurn allows for a file system's clock, which lags ours by up to a tick.
func (s scanner) olderThanTurn(file sizedFile) bool {
	return s.ending != nil && file.found.Changed < s.ending.Began.Add(-s.limits.statTrustAge).UnixNano()
}

func (s scanner) sizedFiles(folders []*folder) (files []sizedFile) {
	for _, dir := range folders {
		prefix := s.namePrefix(dir)
		for i := range dir.Entries {
			item := &dir.Entries[i]
			found := cmp.Or(item.found, item.Stat)
			if item.Folder == nil && item.State.Kind != kindIgnored && found.Size > 0 && found.Mode.IsRegular() {
				files = append(files, sizedFile{prefix + item.Name, found, dir, item})
			}
		}
	}
	return files
}

// namePrefix is what goes before the name of a folder's entry to give its path from the root.
func (s *Store) namePrefix(dir *folder) string {
	const separator = string(filepath.Separator)
	return filepath.ToSlash(strings.TrimPrefix(dir.path+separator, s.project.Root+separator))
}

func (s scanner) leaveOut(file sizedFile) {
	*file.item = entry{Name: file.item.Name, State: skipped(file.found)}
	file.dir.bytes -= file.found.Size
	file.dir.unread = slices.DeleteFunc(file.dir.unread, func(item *entry) bool { return item == file.item })
	s.budget.leftOut[file.name] = file.found
}

func (s scanner) sniff(file sizedFile) sniffedFile {
	known := s.budget.sniffed[file.name]
	if known.found == file.found {
		return known
	}
	return sniffedFile{file.found, startsAsBinary(s.project.Abs(file.name))}
}

// startsAsBinary reads as much as git does to decide the same. No copy can be
// taken of a file that it cannot open, so leaving that out loses nothing.
func startsAsBinary(path string) bool {
	file, err := os.OpenFile(path, readFlags, 0)
	if err != nil {
		return true
	}
	defer file.Close()
	start := make([]byte, 8000)
	length, _ := io.ReadFull(file, start)
	// The last character may have been cut in two.
	for cut := range min(utf8.UTFMax, length) {
		if isText(start[:length-cut]) {
			return false
		}
	}
	return true
}
