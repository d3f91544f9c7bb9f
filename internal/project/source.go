package project

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"aponta/internal/disk"
	"aponta/internal/text"
)

// MaxSourceBytes caps a source file that the daemon reads.
const MaxSourceBytes = 8 << 20

var sourceExtensions = []string{
	".tsx", ".jsx", ".js", ".mjs", ".ts", ".mdx", ".vue", ".svelte", ".astro", ".html", ".htm",
}

// CheckPath accepts only a plain path from the root, with forward slashes. It
// does not touch the disk: on Windows, opening a UNC path already leaks a hash.
func CheckPath(name string) error {
	plain := fs.ValidPath(name) && name != "." && len(name) <= 1024 &&
		!strings.ContainsAny(name, `\:`) && !strings.ContainsFunc(name, unicode.IsControl)
	if !plain || !filepath.IsLocal(filepath.FromSlash(name)) {
		return text.T("project.badPath", name)
	}
	return nil
}

// IsSource reports whether name is of a kind that can hold a place.
func IsSource(name string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(path.Ext(name))) &&
		!strings.HasPrefix(path.Base(name), ".env") &&
		!slices.Contains(strings.Split(name, "/"), ".git")
}

// Read reads a regular file inside the project. Both name and the file it
// links to must be allowed, so a link cannot stand in for .env.
func (p *Project) Read(name string, allowed func(string) bool) ([]byte, error) {
	if err := CheckPath(name); err != nil {
		return nil, err
	}
	if !allowed(name) {
		return nil, text.T("project.notSource", name)
	}
	target, inside := p.Rel(Real(p.Abs(name)))
	if !inside || !allowed(target) {
		return nil, text.T("project.notSource", name)
	}
	info, err := os.Stat(p.Abs(target))
	switch {
	case err != nil:
		return nil, err
	case !disk.IsFile(p.Abs(target), info):
		return nil, text.T("project.notSource", name)
	case info.Size() > MaxSourceBytes:
		return nil, text.T("project.tooLarge", name, MaxSourceBytes>>20)
	}
	file, err := os.OpenInRoot(p.Root, filepath.FromSlash(target))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxSourceBytes))
}
