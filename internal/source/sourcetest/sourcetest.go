// Package sourcetest makes throw-away projects for tests.
package sourcetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aponta/internal/project"
)

// Folder is a project in a temporary folder.
type Folder struct {
	testing.TB
	*project.Project
}

// New writes each set of files, by path, into a new project.
func New(t testing.TB, sets ...map[string]string) *Folder {
	p, err := project.At(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	f := &Folder{TB: t, Project: p}
	for _, files := range sets {
		for name, content := range files {
			f.Write(name, content)
		}
	}
	return f
}

// Must ends the test on an error.
func (f *Folder) Must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// Write saves a file, making its folders.
func (f *Folder) Write(name, content string) {
	f.Must(os.MkdirAll(filepath.Dir(f.Abs(name)), 0o755))
	f.Must(os.WriteFile(f.Abs(name), []byte(content), 0o644))
}

// Read returns a file's text.
func (f *Folder) Read(name string) string {
	content, err := os.ReadFile(f.Abs(name))
	f.Must(err)
	return string(content)
}

// Edit replaces the first old in a file, which must hold it.
func (f *Folder) Edit(name, old, replacement string) {
	f.Helper()
	f.Wants(f.Read(name), old)
	f.Write(name, strings.Replace(f.Read(name), old, replacement, 1))
}

// Wants fails unless got holds each part.
func (f *Folder) Wants(got string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			f.Errorf("missing %q in:\n%s", part, got)
		}
	}
}

// Lacks fails if got holds any part.
func (f *Folder) Lacks(got string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			f.Errorf("unwanted %q in:\n%s", part, got)
		}
	}
}
