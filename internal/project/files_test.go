//go:build unix

package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/project"
)

// listAfter creates the files, runs script among them, and lists the project at dir.
func listAfter(t *testing.T, files, script, dir string) []string {
	t.Helper()
	root := t.TempDir()
	for _, name := range strings.Fields(files) {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, nil, 0o644) != nil {
			t.Fatalf("cannot create %s", name)
		}
	}
	shell := exec.Command("sh", "-ec", `commit() { git -c user.name=t -c user.email=t@example.com commit -qm t; }; `+script)
	shell.Dir = root
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	listed, err := (&project.Project{Root: filepath.Join(root, dir)}).Files()
	if err != nil {
		t.Fatal(err)
	}
	return listed
}

func TestFilesLists(t *testing.T) {
	for _, c := range []struct{ name, files, script, dir, want string }{
		{
			name:  "without git",
			files: "package.json dist/a.js src/build/b.ts node_modules/m/i.js .next/x .aponta/1/report.md ação.ts",
			want:  "ação.ts package.json src/build/b.ts",
		},
		{
			name:   "git's rules",
			files:  "dist/kept.js a.log forced.log ação.ts node_modules/m/i.js app/.aponta/1/report.md",
			script: "git init -q; echo '*.log' > .gitignore; git add -f forced.log",
			want:   ".gitignore ação.ts dist/kept.js forced.log",
		},
		{
			name:   "a submodule and a nested repository",
			files:  "sub/a.ts nested/b.ts nested/c.log",
			script: "git init -q; (cd sub; git init -q; git add .; commit); git add sub; cd nested; git init -q; echo '*.log' > .git/info/exclude",
			want:   "nested/b.ts sub/a.ts",
		},
		{
			name: "a root inside the work tree", files: "app/a.ts app/b.log other.ts", dir: "app",
			script: "git init -q; echo '*.log' > .gitignore", want: "a.ts",
		},
		{
			name: "a root that the work tree ignores", files: "app/a.ts", dir: "app",
			script: "git init -q; echo app > .gitignore", want: "a.ts",
		},
		{name: "a broken repository", files: ".git/junk a.ts", want: "a.ts"},
		{
			name: "a monitor in the repository's config is not run", files: "a.ts",
			script: "git init -q; git add a.ts; git config core.fsmonitor 'touch ran #'", want: "a.ts",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := listAfter(t, c.files, c.script, c.dir); !slices.Equal(got, strings.Fields(c.want)) {
				t.Fatalf("got %q, want %s", got, c.want)
			}
		})
	}
}
