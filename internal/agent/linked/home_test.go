package linked

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

var homeScreen = strings.Replace(idleScreen, "ses_1", "", 1)

// atHome is linked for a terminal that shows the home screen.
func atHome(t *testing.T) (p *plugin, stored agent.Ticket, ours string) {
	p = newPlugin(testAdapter(t, opencode), os.Getpid())
	p.set("trust", homeScreen)
	p.set("screen", homeScreen)
	p.set("create", `{"id":"ses_1"}`)
	p.dial(t)
	stored, err := p.prepare(t)
	must(t, err)
	read, err := readTicket(stored)
	must(t, err)
	return p, stored, user(read.MessageID, false)
}

func TestAConversationIsBegunOnlyAtDelivery(t *testing.T) {
	p, stored, ours := atHome(t)
	if p.count("create") != 0 {
		t.Fatal("a request that may yet be cancelled has begun a conversation")
	}
	must(t, p.Deliver(t.Context(), stored, greeting))
	p.add(ours)
	p.set("status", busy)
	must(t, p.Cancel(t.Context(), stored))
	for _, command := range []string{"prompt", "abort"} {
		if got := p.lastParams(command); !strings.HasPrefix(got, `{"session":"ses_1"`) {
			t.Errorf("%s got %s", command, got)
		}
	}
	p.add(step("end", `"finish":"stop"`))
	p.set("status", `{}`)
	agenttest.Follow(t, p, stored).Ends(request.StateDone, "")
}

func TestAHomeScreenThatTheUserHasLeftGetsNothing(t *testing.T) {
	p, stored, _ := atHome(t)
	p.set("screen", strings.Replace(idleScreen, "k1", "k2", 1))
	if err := p.Deliver(t.Context(), stored, greeting); err == nil || p.count("create")+p.count("prompt") != 0 {
		t.Fatalf("sent, or began a conversation: %v", err)
	}
}

func TestANewDaemonFindsTheConversationThatWasBegun(t *testing.T) {
	for name, reveal := range map[string]func(*testing.T, *plugin){
		"in the list": func(_ *testing.T, p *plugin) {
			p.set("sessions", fmt.Sprintf(`[{"id":"old","time":{"updated":1}},{"id":"ses_1","time":{"updated":%d}}]`, soon()))
		},
		"on the screen of a plugin with no list": func(t *testing.T, p *plugin) {
			p.set("sessions", `!{"code":403}`)
			p.tell(t, "screen", idleScreen)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, stored, ours := atHome(t)
			p.add(ours, step("end", `"finish":"stop"`))
			f := agenttest.Follow(t, p, stored)
			f.Await(agent.Silent)
			reveal(t, p)
			f.Ends(request.StateDone, "")
			if got := p.lastParams("messages"); !strings.Contains(got, "ses_1") || p.count("create") != 0 {
				t.Errorf("read %s, or began a conversation", got)
			}
		})
	}
}
