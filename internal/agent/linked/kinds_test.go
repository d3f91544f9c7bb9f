package linked

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

// helloWith is the greeting of this process as a plugin, with more fields.
func helloWith(version, fields string) string {
	return "{" + fields + "," + helloReply(os.Getpid(), linkProtocol, version, strings.Repeat("a", 32))[1:]
}

// linkedPi returns a plugin that lives in one conversation, and a ticket for it.
func linkedPi(t *testing.T) (*plugin, agent.Ticket) {
	p := newPlugin(testAdapter(t, pi), os.Getpid())
	p.set("hello", helloWith("1.11.0", `"conversation":"ses_1"`))
	p.set("status", busy)
	p.dial(t)
	stored, err := p.prepare(t)
	must(t, err)
	return p, stored
}

func typed(id, words string) string {
	return fmt.Sprintf(`{"info":{"id":%q,"role":"user","time":{"created":%d}},"parts":[{"type":"text","text":%q}]}`, id, soon(), words)
}

func TestAMessageThatTheAgentNamesIsFoundByItsTag(t *testing.T) {
	p, stored := linkedPi(t)
	p.add(typed("theirs", "what of aponta-7f3a0: the other one?"), step("their answer", `"finish":"stop"`))
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.Silent)
	p.add(typed("ours", "added by an extension\n"+greeting.Text), step("end", `"finish":"stop"`))
	p.set("status", `{}`)
	f.Ends(request.StateDone, "")
	if said := f.Of(agent.Said); len(said) != 1 || said[0].Words != "end" {
		t.Errorf("said %+v", said)
	}
}

func TestAnUnknownNoticeChangesNothing(t *testing.T) {
	p, stored := linkedPi(t)
	p.add(typed("ours", greeting.Text))
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.Received)
	for _, method := range []string{"screen", "event", "hologram"} {
		for _, params := range []string{`7`, `[]`, `{"type":{},"properties":"x","status":4}`, `{"type":"new","properties":{"sessionID":"ses_1","error":7}}`} {
			p.tell(t, method, params)
		}
	}
	p.add(step("end", `"finish":"stop"`))
	p.set("status", `{}`)
	f.Ends(request.StateDone, "")
}

func TestAPluginThatStopsAnsweringFailsItsRequest(t *testing.T) {
	p := newPlugin(testAdapter(t, opencode), os.Getpid())
	p.waits.away = 50 * time.Millisecond
	p.waits.call = time.Second
	p.set("status", busy)
	p.dial(t)
	stored, err := p.prepare(t)
	must(t, err)
	read, _ := readTicket(stored)
	p.add(user(read.MessageID, false))
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.Received)
	p.set("status", noReply)
	f.Ends(request.StateFailed, "has stopped answering")
}

func TestATerminalThatLeavesTheConversationCancelsItsRequest(t *testing.T) {
	p, stored := linkedPi(t)
	p.add(typed("ours", greeting.Text))
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.Received)
	p.set("status", `!{"code":410}`)
	f.Ends(request.StateCancelled, "another conversation")
}

func TestEachConversationOfOneProcessHasItsOwnLink(t *testing.T) {
	first, stored := linkedPi(t)
	other := newPlugin(first.Adapter, os.Getpid())
	other.set("hello", helloWith("1.11.0", `"conversation":"ses_2"`))
	other.set("trust", strings.NewReplacer("k1", "k2", "ses_1", "ses_2").Replace(idleScreen))
	other.dial(t)
	agenttest.Until(t, "both", func() bool {
		found, _ := first.Discover(t.Context(), agenttest.Project)
		return len(found) == 2
	})
	// Links are in a map, so a wrong choice would show only now and then.
	for range 20 {
		must(t, first.Deliver(t.Context(), stored, greeting))
	}
	if other.count("prompt") != 0 {
		t.Fatal("sent to the other conversation")
	}
}

func TestANewerMajorIsListedWithItsRemedy(t *testing.T) {
	for _, k := range []*kind{opencode, kilo, pi, copilot} {
		p := newPlugin(testAdapter(t, k), 1)
		p.set("hello", helloReply(1, linkProtocol, "99.0.0", ""))
		p.dial(t)
		agenttest.Until(t, k.name, func() bool {
			found, _ := p.Discover(t.Context(), agenttest.Project)
			return len(found) == 1 && strings.Contains(found[0].Problem.EN, k.title+" 99.0.0 is not supported")
		})
	}
}

func TestWhichCopilotIsATerminal(t *testing.T) {
	for args, want := range map[string]bool{"": true, "-i help": true, "--model x": true, "-p hello": false, "--acp": false, "login": false} {
		if got := copilot.commandLine.parse(strings.Fields(args)).isTerminal(); got != want {
			t.Errorf("%q: %v", args, got)
		}
	}
}
