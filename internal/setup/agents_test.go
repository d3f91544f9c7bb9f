package setup

import (
	"bufio"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/agent"
	"aponta/internal/agent/agents"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// madeUpAdapter is never asked anything but its name.
type madeUpAdapter struct{ agent.Adapter }

func (madeUpAdapter) Name() string { return "quill" }

var madeUp = agent.Descriptor{
	Name: "quill", DisplayName: "Quill Pro", Program: "quill",
	HomeVariables: []string{"QUILL_HOME"},
	ChildMarkers:  []string{"QUILL", "QUILL_TOKEN_*"},
	Plugin:        &agent.Plugin{Bundle: "quill.js", Signs: []string{"quill.toml"}, Install: installMadeUp},
	New:           func() agent.Adapter { return madeUpAdapter{} },
}

func installMadeUp(root string, bundle []byte) (map[string][]byte, error) {
	installed, _ := os.ReadFile(filepath.Join(root, ".quill", "aponta.js"))
	if bytes.Equal(installed, bundle) {
		return nil, nil
	}
	return map[string][]byte{".quill/aponta.js": bundle}, nil
}

func registerMadeUp(t *testing.T) {
	before := agents.All
	agents.All = append(slices.Clone(before), madeUp)
	t.Cleanup(func() { agents.All = before })
}

func TestOneDescriptorGivesTheDaemonANewAgent(t *testing.T) {
	registerMadeUp(t)
	if !slices.Contains(agents.Adapters(), agent.Adapter(madeUpAdapter{})) {
		t.Error("the daemon gets no adapter")
	}
	if !slices.Contains(agents.HomeVariables(), "QUILL_HOME") {
		t.Error("its home is not passed on")
	}
	if got := agents.Programs().EN; !strings.HasSuffix(got, " or quill") {
		t.Errorf("the user is told to start %s", got)
	}
	for setting, want := range map[string]bool{"QUILL=1": true, "QUILL_TOKEN_A=x": true, "QUILL_HOME=/q": false, "A=QUILL": false} {
		if got := agents.MarksChild(setting); got != want {
			t.Errorf("%s is dropped: %v", setting, got)
		}
	}
}

func TestOneDescriptorGivesInitAndDoctorANewAgent(t *testing.T) {
	registerMadeUp(t)
	e := newEnv(t, map[string]string{"quill.toml": "", "node_modules/aponta/dist/quill.js": "the plugin"})
	var printed strings.Builder
	e.Print = func(words string) { printed.WriteString(words) }
	open := wire.Agents{Conversations: []request.Conversation{{Agent: "quill", Name: "shop", Cwd: e.Dir}}}

	(&doctorReport{Env: e}).checkAgents(open)
	p := &plan{Env: e}
	p.addAgents(Choices{Yes: true})
	if err := p.showAndWrite(Choices{Yes: true}); err != nil {
		t.Fatal(err)
	}
	(&doctorReport{Env: e}).checkAgents(open)

	rest := printed.String()
	for _, want := range []string{
		"Quill Pro: its plugin is missing", "Files: .quill/aponta.js", "✓ Quill Pro: its plugin is installed", "✓ Quill Pro",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, &printed)
		}
	}
}

func TestEachAgentsPluginCanBeDeclined(t *testing.T) {
	t.Setenv("PATH", "")
	e := newEnv(t, map[string]string{
		".pi/settings.json": "{}", "kilo.json": "{}",
		"node_modules/aponta/dist/pi.js": "for pi", "node_modules/aponta/dist/opencode.js": "for Kilo",
	})
	var printed strings.Builder
	e.Print = func(words string) { printed.WriteString(words) }
	e.Input = bufio.NewReader(strings.NewReader("n\n\ny\n"))
	p := &plan{Env: e}
	p.addAgents(Choices{})
	if err := p.showAndWrite(Choices{}); err != nil {
		t.Fatal(err)
	}
	if exists(e.Project.Abs(".kilo")) || !exists(e.Project.Abs(".pi/extensions/aponta.js")) {
		t.Errorf("wrote for the wrong agent:\n%s", &printed)
	}
	if want := "Files: .kilo/aponta.js, .kilo/tui.json\nSet up Kilo? [Y/n] Kilo is left out."; !strings.Contains(printed.String(), want) {
		t.Errorf("%q is missing in:\n%s", want, &printed)
	}
}
