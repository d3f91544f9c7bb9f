package setup

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"aponta/internal/project"
)

// These cases need no Node, so they run under Wine too. The rest are in e2e/install/setup.test.mjs.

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

func TestSettingsNameTheScriptWithForwardSlashes(t *testing.T) {
	e := newEnv(t, map[string]string{
		"apps/my site/package.json":                     `{"scripts": {"dev": "next dev"}}`,
		"apps/my site/node_modules/aponta/package.json": "{}",
	})
	e.Dir = e.Project.Abs("apps/my site")
	edit, err := e.register(mcpClients[2])
	want := `"${workspaceFolder}/apps/my site/node_modules/aponta/bin/aponta.js"`
	if err != nil || !strings.Contains(string(edit.after), want) {
		t.Errorf("got %s and %v", edit.after, err)
	}
}

func TestAFileSavedAtThePromptIsKept(t *testing.T) {
	e := newEnv(t, map[string]string{})
	config := e.Project.Abs("vite.config.mjs")
	e.Input = bufio.NewReader(strings.NewReader("y\n"))
	e.Print = func(words string) {
		if strings.Contains(words, "[Y/n]") {
			_ = os.WriteFile(config, []byte("mine"), 0o644)
		}
	}
	p := &plan{Env: e, changes: []change{{path: config, after: []byte("ours")}}}
	err := p.showAndWrite(Choices{})
	if saved, _ := os.ReadFile(config); err == nil || string(saved) != "mine" {
		t.Fatalf("got %v, and the config is %q", err, saved)
	}
}
