// Package project knows a project's root, its state folder, its files and which
// paths are safe to read.
package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"aponta/internal/text"
)

// Project is a folder tree that one daemon serves.
type Project struct {
	// Root is absolute, with no symbolic link in it.
	Root string
}

// At returns the project whose root is exactly dir.
func At(dir string) (*Project, error) {
	root, err := realPath(dir)
	if err != nil {
		return nil, text.T("project.noFolder", dir, err)
	}
	if tooWide(root) {
		return nil, text.T("project.homeRoot", root)
	}
	return &Project{Root: root}, nil
}

// Find returns the project around dir: the enclosing git work tree, else the
// enclosing workspace, else the nearest app folder, else dir itself.
func Find(dir string) (*Project, error) {
	start, err := realPath(dir)
	if err != nil {
		return nil, text.T("project.noFolder", dir, err)
	}
	for _, isRoot := range []func(string) bool{isWorkTree, isWorkspace, isPackage} {
		if root := findUp(start, isRoot); root != "" {
			return &Project{Root: root}, nil
		}
	}
	return At(start)
}

func findUp(dir string, matches func(string) bool) string {
	for ; !tooWide(dir); dir = filepath.Dir(dir) {
		if matches(dir) {
			return dir
		}
	}
	return ""
}

// tooWide keeps a dotfiles repository from making the whole home one project.
func tooWide(dir string) bool {
	if dir == filepath.Dir(dir) {
		return true
	}
	home, err := os.UserHomeDir()
	return err == nil && Holds(dir, Real(home))
}

func isWorkTree(dir string) bool { return exists(dir, ".git") }
func isPackage(dir string) bool  { return exists(dir, "package.json") }

func isWorkspace(dir string) bool {
	manifest, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	return bytes.Contains(manifest, []byte(`"workspaces"`)) || exists(dir, "pnpm-workspace.yaml")
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Real resolves the links in path, or cleans it if it is gone.
func Real(path string) string {
	if resolved, err := realPath(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

// Holds reports whether path is dir or lies inside it.
func Holds(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

// Covers reports whether dir is the root, inside it or above it.
func (p *Project) Covers(dir string) bool {
	if !filepath.IsAbs(dir) {
		return false
	}
	dir = Real(dir)
	return Holds(p.Root, dir) || Holds(dir, p.Root)
}

// SharesWorkTree reports whether dir is in the same git work tree as path, so
// that a nested worktree or a folder above the repository does not count.
// Without git, the project stands for the work tree.
func (p *Project) SharesWorkTree(dir, path string) bool {
	tree := findUp(path, isWorkTree)
	return findUp(dir, isWorkTree) == tree && (tree != "" || Holds(p.Root, dir))
}

// Abs turns a path from the root into an absolute one.
func (p *Project) Abs(path string) string {
	return filepath.Join(p.Root, filepath.FromSlash(path))
}

// Rel turns an absolute path into one from the root, with forward slashes. The
// path need not exist.
func (p *Project) Rel(path string) (string, bool) {
	if !Holds(p.Root, path) {
		path = filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
	}
	if !Holds(p.Root, path) {
		return "", false
	}
	relative, _ := filepath.Rel(p.Root, path)
	return filepath.ToSlash(relative), true
}

// StateHome is the folder that holds every project's state folder. It ignores
// XDG_STATE_HOME: a dev server started by an editor and an agent started by a
// shell must agree on it, whatever their environments.
func StateHome() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(home, "AppData", "Local", "aponta"), nil
	}
	return filepath.Join(home, ".local", "state", "aponta"), nil
}

// StateDir returns the project's owner-only state folder, creating it if need be.
func (p *Project) StateDir() (string, error) {
	home, err := StateHome()
	if err != nil {
		return "", err
	}
	key := p.Root
	if runtime.GOOS == "windows" {
		key = strings.ToLower(key)
	}
	sum := sha256.Sum256([]byte(key))
	dir := filepath.Join(home, hex.EncodeToString(sum[:8]))
	return dir, os.MkdirAll(dir, 0o700)
}
