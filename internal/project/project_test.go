package project

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// homeWith makes a home folder holding empty files, and returns it.
func homeWith(t *testing.T, files ...string) string {
	home := Real(t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func TestFindingTheRoot(t *testing.T) {
	for want, files := range map[string][]string{
		"a":       {"a/.git/HEAD", "a/b/pnpm-workspace.yaml"},
		"a/b":     {".git/HEAD", "a/b/package.json=\uFEFF{\"workspaces\": []}", "a/b/c/package.json"},
		"a/b/c":   {"package.json={\"workspaces\": []}", "a/package.json", "a/b/c/package.json"},
		"a/b/c/d": nil,
	} {
		home := homeWith(t, append(files, "a/b/c/d/App.tsx")...)
		if p, err := Find(filepath.Join(home, "a/b/c/d")); err != nil || p.Root != filepath.Join(home, want) {
			t.Errorf("with %v the root is %v (%v), want %s", files, p, err, want)
		}
	}
}

func TestTheHomeFolderIsNeverARoot(t *testing.T) {
	home := homeWith(t, ".git/HEAD")
	for _, dir := range []string{home, filepath.Dir(home)} {
		if p, err := Find(dir); err == nil || !strings.Contains(err.Error(), "root option") {
			t.Errorf("from %s the root is %v (%v)", dir, p, err)
		}
	}
}

func TestOnlySourceInsideTheProjectIsRead(t *testing.T) {
	home := homeWith(t, "outside.tsx=secret", "app/.env=secret", "app/.env.js=secret", "app/.git/x.js=secret", "app/港 é/A b.tsx=fine")
	p := &Project{Root: filepath.Join(home, "app")}
	good := []string{"港 é/A b.tsx"}
	// Windows lets only some accounts make links.
	if runtime.GOOS != "windows" {
		for link, target := range map[string]string{"env.tsx": ".env", "out.tsx": "../outside.tsx", "up": "..", "in.tsx": good[0]} {
			if err := os.Symlink(target, p.Abs(link)); err != nil {
				t.Fatal(err)
			}
		}
		good = append(good, "in.tsx")
	}
	for _, name := range []string{
		"../outside.tsx", "a/../../outside.tsx", filepath.Join(home, "outside.tsx"), `..\outside.tsx`, "C:x.tsx", "C:/x.tsx",
		`\\host\share\x.tsx`, "//host/share/x.tsx", "in.tsx:stream.tsx", "in.tsx\x00.tsx", "NUL.tsx", "", ".",
		".env", ".env.js", ".git/x.js", "env.tsx", "out.tsx", "up/outside.tsx",
	} {
		if content, err := p.Read(name, IsSource); err == nil {
			t.Errorf("%q gave %q", name, content)
		}
	}
	for _, name := range good {
		if content, err := p.Read(name, IsSource); err != nil || string(content) != "fine" {
			t.Errorf("%q gave %q (%v)", name, content, err)
		}
	}
}
