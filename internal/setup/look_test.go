package setup

import (
	"bufio"
	"os"
	"strings"
	"testing"
)

func TestCodexSettingsAreOnlyAddedTo(t *testing.T) {
	const table = "[mcp_servers.aponta]\ncommand = \"node\"\n"
	for before, want := range map[string]string{
		"":                               table,
		"model = \"é\" # mine":           "model = \"é\" # mine\n\n" + table,
		"\uFEFF[mcp_servers.other]\r\n":  "\uFEFF[mcp_servers.other]\r\n\r\n[mcp_servers.aponta]\r\ncommand = \"node\"\r\n",
		"# [mcp_servers.aponta]\n":       "# [mcp_servers.aponta]\n\n" + table,
		"\uFEFF[mcp_servers.\"aponta\"]": "\uFEFF[mcp_servers.\"aponta\"]",
		"mcp_servers = { other = {} }":   "",
		"[mcp_servers]\naponta = {}":     "",
		"mcp_servers.aponta.args = []":   "",
	} {
		after, err := addTable([]byte(before), table)
		if string(after) != want || (err != nil) != (want == "") {
			t.Errorf("%q became %q, %v", before, after, err)
		}
	}
}

func TestTheLookToolStartsFromTheRootWhenOnlyAnAppHasThePackage(t *testing.T) {
	e := newEnv(t, map[string]string{"apps/it's #1/node_modules/aponta/package.json": "{}"})
	e.Dir = e.Project.Abs("apps/it's #1")
	want := "import('aponta/bin').catch(() => import('./apps/it%27s%20%231/node_modules/aponta/bin/aponta.js'))"
	if got := e.lookCommand()[2]; got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheLookToolIsRegisteredOnlyAtAYes(t *testing.T) {
	const settings = "{\n  // mine\n  \"permission\": { \"*\": \"ask\" }\n}\n"
	for answer, agreed := range map[string]bool{"": false, "\n": false, "n\n": false, "y\n": true} {
		e := newEnv(t, map[string]string{"opencode.jsonc": settings, "bin/opencode": "", "bin/opencode.exe": ""})
		_ = os.Chmod(e.Project.Abs("bin/opencode"), 0o700)
		t.Setenv("PATH", e.Project.Abs("bin"))
		e.Input = bufio.NewReader(strings.NewReader(answer))
		if err := (&plan{Env: e}).offerLook(t.Context(), Choices{}); err != nil {
			t.Fatal(err)
		}
		after, _ := os.ReadFile(e.Project.Abs("opencode.jsonc"))
		if strings.Contains(string(after), `"--look"`) != agreed || !strings.HasPrefix(string(after), strings.TrimSuffix(settings, "\n}\n")) {
			t.Errorf("after %q the settings are %s", answer, after)
		}
	}
}
