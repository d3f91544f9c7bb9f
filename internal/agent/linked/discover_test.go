package linked

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

var afterListen = func(net.Listener) {}

// TestMain also plays an opencode process, when the test binary is run under
// that name. With ANSWER set, it listens and gives that answer to everything.
func TestMain(m *testing.M) {
	if !agenttest.Impersonating(opencode.name) {
		os.Exit(m.Run())
	}
	if answer := os.Getenv("ANSWER"); answer != "" {
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) }))
		afterListen(api.Listener)
	}
	fmt.Println("ready")
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func start(t *testing.T, exe, dir, answer string, args ...string) (pid int) {
	cmd := exec.CommandContext(t.Context(), exe, args...)
	cmd.Dir, cmd.Env = dir, append(cmd.Environ(), "ANSWER="+answer)
	_, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	_, err = bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return cmd.Process.Pid
}

func TestAnUnreachableProcessIsListedWithItsRemedy(t *testing.T) {
	npm := t.TempDir()
	exe := agenttest.Impersonate(t, filepath.Join(npm, "bin"), opencode.name)
	for title, c := range map[string]struct {
		args            []string
		answer, version string
		installed       time.Duration
		want            string
	}{
		"no plugin":            {want: "Run `aponta init`"},
		"installed since":      {installed: time.Minute, want: "Restart it"},
		"starting":             {installed: -time.Minute, answer: `{"version":"1.19.5"}`, want: "still connecting"},
		"pure":                 {installed: -time.Minute, args: []string{"--pure"}, want: "--pure"},
		"a newer major":        {version: "3.0.3", want: "3.0.3 is not supported"},
		"a newer server":       {answer: `{"version":"3.1.0"}`, want: "3.1.0 is not supported"},
		"an unknown server":    {answer: `<html>`, want: "no answer that aponta understands"},
		"an unknown list":      {answer: `{"version":"1.99.0"}`, want: "no answer that aponta understands"},
		"a prompt of one word": {args: []string{"--prompt", "run"}, want: "Run `aponta init`"},
		"a background service": {args: []string{"serve", "--service"}, answer: `{}`},
		"headless":             {args: []string{"--log-level", "INFO", "run", "hello"}},
	} {
		t.Run(title, func(t *testing.T) {
			a, dir := testAdapter(t, opencode), t.TempDir()
			write(t, filepath.Join(npm, "package.json"), `{"name":"opencode-ai","version":"`+c.version+`"}`)
			if c.installed != 0 {
				write(t, filepath.Join(dir, opencode.plugin.path), "")
				must(t, os.Chtimes(filepath.Join(dir, opencode.plugin.path), time.Time{}, time.Now().Add(c.installed)))
			}
			start(t, exe, dir, c.answer, c.args...)
			found, _ := a.Discover(t.Context(), agenttest.Only(dir))
			if c.want == "" && len(found) != 0 || c.want != "" && (len(found) != 1 || !strings.Contains(found[0].Problem.EN, c.want)) {
				t.Fatalf("found %+v", found)
			}
			if found, _ := a.Discover(t.Context(), agenttest.Project); len(found) != 0 {
				t.Fatalf("another project sees %+v", found)
			}
		})
	}
}

func TestALinkOfAnotherVersionIsListedWithItsRemedy(t *testing.T) {
	for hello, want := range map[string]string{helloReply(1, 2, "1.19.5", ""): "another aponta", helloReply(1, 1, "3.0.0", ""): "not supported"} {
		p := newPlugin(testAdapter(t, opencode), 1)
		p.set("hello", hello)
		p.dial(t)
		agenttest.Until(t, want, func() bool {
			found, _ := p.Discover(t.Context(), agenttest.Project)
			return len(found) == 1 && strings.Contains(found[0].Problem.EN, want)
		})
	}
}

func TestAChallengeCannotNameAPath(t *testing.T) {
	p := newPlugin(testAdapter(t, opencode), 1)
	p.set("hello", helloReply(1, linkProtocol, "1.19.5", "/../elsewhere"))
	<-p.dial(t)
	if p.count("trust") != 0 {
		t.Fatal("went on with the greeting")
	}
}

func TestAConversationIsBusyIfAnyTerminalRunsIt(t *testing.T) {
	idle, _, _ := linked(t)
	other := newPlugin(idle.Adapter, 1)
	other.set("trust", strings.NewReplacer("k1", "k2", "idle", "busy").Replace(idleScreen))
	other.dial(t)
	agenttest.Until(t, "both to be busy", func() bool {
		found, _ := idle.Discover(t.Context(), agenttest.Project)
		return len(found) == 2 && found[0].Status == request.StatusBusy && found[1].Status == request.StatusBusy
	})
}

func TestChoiceFromLabels(t *testing.T) {
	stored := choice{"build", model{"p", "old"}, "low"}
	models := []namedModel{{"m", "Model", "p", "Maker"}, {"m", "Model", "q", "Reseller"}}
	for labels, want := range map[string]choice{
		"Plan|·|Model|Maker|·|high":        {"plan", model{"p", "m"}, "high"},
		"My-Review|auto|·|Model|Reseller":  {"my-review", model{"q", "m"}, ""},
		"Plan|·|No provider selected|Else": {"plan", stored.Model, "low"},
		"Plan |·":                          {"plan", stored.Model, "low"},
		"Unheard Of|·":                     stored,
		"":                                 stored,
	} {
		shown := screen{Labels: strings.Split(labels, "|"), Models: models}
		if got := shown.choice([]string{"build", "plan", "my-review"}, stored); got != want {
			t.Errorf("%s gave %+v", labels, got)
		}
	}
}

func TestGuessSession(t *testing.T) {
	at := func(id string, created, updated int64) session {
		s := session{ID: id}
		s.Time.Created, s.Time.Updated = created, updated
		return s
	}
	headless := at("run", 130, 130)
	headless.Permission = make([]struct{}, 1)
	old, first, second := at("old", 10, 20), at("first", 110, 110), at("second", 120, 120)
	for name, c := range map[string]struct {
		args   string
		recent []session
		ran    []string
		alone  bool
		want   string
	}{
		"home":                   {recent: []session{old}, alone: true, want: " 7"},
		"its first conversation": {recent: []session{headless, first, old}, alone: true, want: "first 7"},
		"its second":             {recent: []session{second, first}, alone: true, want: "second 7-second"},
		"continued":              {args: "-c", recent: []session{old}, alone: true, want: "old 7-old"},
		"named":                  {args: "-s old", recent: []session{first, old}, want: "old 7-old"},
		"another's conversation": {recent: []session{second, first}, want: " 7"},
		"one that it has run":    {recent: []session{second, first}, ran: []string{"first"}, want: "first 7"},
	} {
		p := process{identity: identity{Pid: 7, Started: 100}, launch: opencodeCommandLine.parse(strings.Fields(c.args))}
		guess, id := guessSession(p, c.recent, func(id string) bool { return slices.Contains(c.ran, id) }, c.alone)
		if got := guess.ID + " " + id; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAServerIsAskedForTheLastPromptOnlyAfterAChange(t *testing.T) {
	var asked atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `[{"info":{"role":"user"},"parts":[{"type":"text","text":"prompt %d"}]},%s]`, asked.Add(1), user("added", true))
	}))
	defer api.Close()
	s := &server{host: api.Listener.Addr().String()}
	shown := session{ID: "ses_1"}
	var got []string
	for _, updated := range []int64{5, 5, 6} {
		shown.Time.Updated = updated
		got = append(got, s.lastPrompt(t.Context(), shown, address{Session: shown.ID}))
	}
	if !slices.Equal(got, []string{"prompt 1", "prompt 1", "prompt 2"}) {
		t.Errorf("got %q", got)
	}
}

const oneEvent = `data: {"payload":{"type":"session.status","properties":{"sessionID":"s"}}}` + "\r\n\r\n"

func TestAHugeEventIsSkipped(t *testing.T) {
	heard := 0
	readEvents(strings.NewReader(strings.Repeat("x", 1<<20)+oneEvent+": comment\ndata: {cut\n"+oneEvent), func(event) { heard++ })
	if heard != 1 {
		t.Fatalf("heard %d events", heard)
	}
}

func FuzzEvents(f *testing.F) {
	f.Add(`data: {"payload":{"type":"session.error","properties":{"sessionID":"t","error":{"name":"x"}}}}`)
	f.Fuzz(func(t *testing.T, stream string) {
		n := newEventLog()
		readEvents(strings.NewReader(stream+"\n"+oneEvent), n.add)
		if !n.hasRun("s") {
			t.Fatal("lost the event that follows")
		}
	})
}
