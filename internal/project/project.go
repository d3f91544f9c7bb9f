// Package project knows a project's root, its state folder, its files and which
// paths are safe to read.
package project

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"aponta/internal/disk"
	"aponta/internal/text"
)

// Project is a folder tree that one daemon serves.
type Project struct {
	// Root is the folder's real name; see Real.
	Root string
	// spelled is Root as it was spelled to At or Find, if that is known.
	spelled string
}

// At returns the project whose root is exactly dir.
func At(dir string) (*Project, error) {
	root, err := disk.Real(dir)
	if err != nil {
		return nil, text.T("project.noFolder", dir, err)
	}
	if tooWide(root) {
		return nil, text.T("project.homeRoot", root)
	}
	return &Project{Root: root, spelled: spelling(root, dir)}, nil
}

// Find returns the project around dir: the enclosing git work tree, else the
// enclosing workspace, else the nearest app folder, else dir itself.
func Find(dir string) (*Project, error) {
	start, err := disk.Real(dir)
	if err != nil {
		return nil, text.T("project.noFolder", dir, err)
	}
	for _, isRoot := range []func(string) bool{isWorkTree, isWorkspace, isPackage} {
		if root := findUp(start, isRoot); root != "" {
			return &Project{Root: root, spelled: spelling(root, dir)}, nil
		}
	}
	return At(dir)
}

// AsSpelled returns the root as the folder given to At or Find spells it. A bundler names
// files that way: through a substituted drive, say, or in another case.
func (p *Project) AsSpelled() string { return cmp.Or(p.spelled, p.Root) }

// spelling returns dir or the folder above it that is root, or "" if there is none.
func spelling(root, dir string) string {
	spelled, err := disk.WithoutLinks(dir)
	if err != nil {
		return ""
	}
	for Real(spelled) != root {
		if spelled == filepath.Dir(spelled) {
			return ""
		}
		spelled = filepath.Dir(spelled)
	}
	return spelled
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

// Real returns the name by which path can be compared with another; see disk.Real. The
// parts at its end that do not exist stay as they are.
func Real(path string) string {
	if resolved, err := disk.Real(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	if parent := filepath.Dir(path); filepath.IsAbs(path) && parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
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
