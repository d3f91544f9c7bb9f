package setup

import (
	"bufio"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"aponta/internal/project"
)

// These cases need no JavaScript parser, so they run under Wine too. The rest are in e2e/install/setup.test.mjs.

func newEnv(t *testing.T, files map[string]string) *Env {
	t.Helper()
	t.Setenv("PATH", "")
	p := &project.Project{Root: project.Real(t.TempDir())}
	files["node_modules/aponta/package.json"] = "{}"
	for name, data := range files {
		if err := replace(p.Abs(name), []byte(data)); err != nil {
			t.Fatal(err)
		}
	}
	return &Env{Project: p, Dir: p.Root, Package: p.Abs("node_modules/aponta"), Node: "node", Print: func(string) {}}
}

func TestTheDevScriptPicksTheConfig(t *testing.T) {
	for script, want := range map[string]string{
		"vite":                                 "vite.config.mjs",
		"cross-env A=1 vite dev --port 1":      "vite.config.mjs",
		`concurrently -c red "vite" "tsc -w"`:  "vite.config.mjs",
		"webpack-dev-server --config=web/a.js": "web/a.js",
		`webpack serve -c "web/a.js" --hot`:    "web/a.js",
		"vite web":                             "",
		"vite build --watch":                   "",
		"vite --config missing.js":             "",
		"react-scripts start":                  "",
	} {
		e := newEnv(t, map[string]string{"package.json": `{"scripts": {"dev": ` + strconv.Quote(script) + `}}`, "web/a.js": ""})
		got := ""
		if found, ok := appIn(e.Dir); ok {
			got = e.shown(found.config)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestSettingsNameTheScriptWithForwardSlashes(t *testing.T) {
	e := newEnv(t, map[string]string{
		"apps/my site/package.json":                     `{"scripts": {"dev": "next dev"}}`,
		"apps/my site/node_modules/aponta/package.json": "{}",
	})
	e.Dir = e.Project.Abs("apps/my site")
	if err := Init(t.Context(), e, Choices{Yes: true, MCP: []string{"vscode"}}); err != nil {
		t.Fatal(err)
	}
	settings, _ := os.ReadFile(e.Project.Abs(".vscode/mcp.json"))
	if want := `"${workspaceFolder}/apps/my site/node_modules/aponta/bin/aponta.js"`; !strings.Contains(string(settings), want) {
		t.Errorf("got %s", settings)
	}
	if !exists(filepath.Join(e.Dir, "next.config.mjs")) {
		t.Error("no config was created")
	}
}

func TestAFileSavedAtThePromptIsKept(t *testing.T) {
	e := newEnv(t, map[string]string{"package.json": `{"scripts": {"dev": "vite"}}`})
	config := e.Project.Abs("vite.config.mjs")
	e.Input = bufio.NewReader(strings.NewReader("y\n"))
	e.Print = func(words string) {
		if strings.Contains(words, "[Y/n]") {
			_ = os.WriteFile(config, []byte("mine"), 0o644)
		}
	}
	err := Init(t.Context(), e, Choices{})
	if saved, _ := os.ReadFile(config); err == nil || string(saved) != "mine" {
		t.Fatalf("got %v, and the config is %q", err, saved)
	}
}
