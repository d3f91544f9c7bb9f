package source

import (
	"os"
	"slices"
	"time"

	"aponta/internal/project"
)

var assetExtensions = []string{
	".css", ".scss", ".sass", ".less", ".styl", ".pcss", ".json", ".yaml", ".yml", ".md", ".svg", ".png", ".jpg", ".webp",
}

func canChangePage(name string) bool {
	return (project.IsSource(name) || slices.Contains(assetExtensions, Extension(name))) && !IsNonAppFile(name)
}

// LastWritten returns the latest time at which one of the files that can change a page was written.
func LastWritten(p *project.Project, names []string) (last time.Time) {
	for _, name := range names {
		if !canChangePage(name) {
			continue
		}
		info, err := os.Stat(p.Abs(name))
		if err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

// LastWrittenOfAll is LastWritten for the whole project, as precise as a page's clock.
func LastWrittenOfAll(p *project.Project) time.Time {
	names, _ := p.Files()
	last := LastWritten(p, names)
	// A file from the future would keep every page out of date.
	if last.After(time.Now()) {
		return time.Time{}
	}
	return last.Truncate(time.Millisecond)
}

// WrittenSince reports whether any file that can change a page was written after a time, or may have been.
func WrittenSince(p *project.Project, since time.Time) bool {
	names, err := p.Files()
	return err != nil || LastWritten(p, names).After(since)
}
