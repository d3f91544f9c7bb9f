package dispatch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// sharedTurn is a random turn in which the agent and the user both write. Every
// line is unique and names its author, so each can be traced.
type sharedTurn struct {
	*fixture
	random *rand.Rand
	id     string
	lines  int
	// told is what the adapter has reported, which it reports again after a restart.
	told []agent.Event
	// alone says that only the agent has written, in ways that leave no doubt.
	alone bool
}

var (
	sharedFiles = []string{"a.ts", "b.ts", "src/c.ts", "src/new/d.ts"}
	usersLine   = regexp.MustCompile(`user\d+`)
)

func (s *sharedTurn) contents() map[string]string {
	found := map[string]string{}
	for _, name := range sharedFiles {
		data, err := os.ReadFile(s.project.Abs(name))
		if err == nil {
			found[name] = string(data)
		}
	}
	return found
}

func (s *sharedTurn) anyFile() string { return sharedFiles[s.random.IntN(len(sharedFiles))] }

// insert adds a line to a file, and returns that as a patch.
func (s *sharedTurn) insert(name, author string) request.Edit {
	lines := slices.Collect(strings.Lines(s.contents()[name]))
	at := s.random.IntN(len(lines) + 1)
	s.lines++
	line := fmt.Sprintf("say('%s%d')\n", author, s.lines)
	s.write(name, strings.Join(slices.Insert(lines, at, line), ""))
	return request.Edit{Path: s.project.Abs(name), Patch: fmt.Sprintf("@@ -%d,0 @@\n+%s", at, line)}
}

func (s *sharedTurn) format(name string) {
	data, exists := s.contents()[name]
	if exists {
		s.write(name, strings.NewReplacer("')", `");`, "'", `"`).Replace(data))
	}
}

func (s *sharedTurn) tell(event agent.Event) {
	s.told = append(s.told, event)
	s.emit(s.id, event)
}

func (s *sharedTurn) during(activity request.Activity, lasts time.Duration, write func(*request.Activity)) {
	activity.Start = time.Now()
	s.pass(lasts / 2)
	write(&activity)
	s.pass(lasts / 2)
	activity.End = time.Now()
	s.tell(agent.Event{Kind: agent.Acted, Activity: activity})
}

func (s *sharedTurn) userSaves() {
	s.alone = false
	s.insert(s.anyFile(), "user")
	s.pass(100 * time.Millisecond)
}

func (s *sharedTurn) editTool() {
	name := s.anyFile()
	var edit request.Edit
	s.during(request.Activity{Kind: request.ActivityKindEdit}, 200*time.Millisecond, func(*request.Activity) {
		edit = s.insert(name, "agent")
		if s.random.IntN(3) == 0 {
			edit = request.Edit{Path: edit.Path, Content: new(s.read(name))}
		}
		if s.random.IntN(3) == 0 {
			s.format(name)
		}
	})
	s.tell(agent.Event{Kind: agent.Edited, Edit: edit})
}

func (s *sharedTurn) shellEdit() {
	name := s.anyFile()
	line := []string{"sed -i 1p " + name, "node fix.js"}[s.random.IntN(2)]
	s.during(commandLine(line), 400*time.Millisecond, func(activity *request.Activity) {
		patch := s.insert(name, "agent")
		if s.random.IntN(2) == 0 {
			activity.Wrote = []string{patch.Path}
			activity.Patches = []request.Edit{patch}
		}
	})
}

func (s *sharedTurn) shellMove() {
	from := s.anyFile()
	to := s.anyFile()
	_, exists := s.contents()[from]
	_, taken := s.contents()[to]
	if !exists || taken {
		return
	}
	s.during(commandLine("mv "+from+" "+to), 200*time.Millisecond, func(*request.Activity) {
		s.check(os.MkdirAll(filepath.Dir(s.project.Abs(to)), 0o755))
		s.check(os.Rename(s.project.Abs(from), s.project.Abs(to)))
	})
}

func (s *sharedTurn) formatter() {
	s.during(commandLine("npx prettier --write ."), time.Second, func(*request.Activity) {
		for _, name := range sharedFiles {
			s.format(name)
		}
	})
}

func (s *sharedTurn) longCommand() {
	s.alone = false
	s.during(commandLine([]string{"npm test", "npm install"}[s.random.IntN(2)]), 4*time.Second, func(*request.Activity) {
		s.insert(s.anyFile(), []string{"agent", "user"}[s.random.IntN(2)])
	})
}

func (s *sharedTurn) approval() {
	s.during(request.Activity{Kind: request.ActivityKindApproval}, time.Second, func(*request.Activity) { s.userSaves() })
}

func (s *sharedTurn) briefRead() {
	s.during(commandLine("git diff"), 200*time.Millisecond, func(*request.Activity) { s.userSaves() })
}

func (s *sharedTurn) restartDaemon() {
	s.alone = false
	s.restart()
	s.emit(s.id, s.told...)
}

func (s *sharedTurn) play() {
	steps := []func(){
		s.editTool, s.editTool, s.editTool, s.shellEdit, s.shellEdit, s.shellEdit, s.shellMove, s.formatter,
		s.userSaves, s.userSaves, s.longCommand, s.approval, s.briefRead, s.restartDaemon,
	}
	s.id = s.send("1", s.talk("a", ".", idle))
	s.tell(received)
	s.editTool()
	for range s.random.IntN(7) {
		steps[s.random.IntN(len(steps))]()
	}
	s.emit(s.id, done)
}

func usersLines(contents map[string]string) (lines []string) {
	for _, data := range contents {
		lines = append(lines, usersLine.FindAllString(data, -1)...)
	}
	return slices.Sorted(slices.Values(lines))
}

// checkUndo checks what every undo promises: it names the agent's work that it leaves, and keeps what it replaces.
func (s *sharedTurn) checkUndo(result request.Reversal, found map[string]string) {
	now := s.contents()
	for name, data := range now {
		if strings.Contains(data, "agent") && !slices.Contains(result.Left, name) {
			s.t.Fatalf("the agent's work stays unnamed in %s: %q", name, data)
		}
	}
	for name, data := range found {
		kept, _ := os.ReadFile(filepath.Join(result.Saved, name))
		if now[name] != data && string(kept) != data {
			s.t.Fatalf("%s was replaced without a copy", name)
		}
	}
	if undone := s.card(s.id).Outcome == wire.OutcomeUndone; undone != (len(result.Left) == 0) {
		s.t.Fatalf("the card says %s, with %q left", s.card(s.id).Outcome, result.Left)
	}
}

// confirmTicked also checks the list's promise to take only the agent's part of a mixed file.
func (s *sharedTurn) confirmTicked(changes *request.Changes) request.Reversal {
	var ticked []string
	for _, file := range changes.Files {
		if file.Ticked() {
			ticked = append(ticked, file.Path)
		}
	}
	found := s.contents()
	result := s.undo(wire.Reverse{ID: s.id, Only: ticked}).Reversal
	now := s.contents()
	for _, file := range changes.Files {
		if file.Mixed && file.Partial {
			s.wantNames(usersLine.FindAllString(now[file.Path], -1), usersLine.FindAllString(found[file.Path], -1)...)
		}
	}
	return result
}

func (s *sharedTurn) wantContents(what string, want map[string]string) {
	if got := s.contents(); !maps.Equal(got, want) {
		s.t.Fatalf("after %s the project is %q, want %q", what, got, want)
	}
}

func TestUndoNeverTakesASaveUnaskedNorLeavesTheAgentsWorkUnsaid(t *testing.T) {
	for seed := range seeds(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			inFixture(t, func(f *fixture) {
				checkSharedTurn(&sharedTurn{fixture: f, random: rand.New(rand.NewPCG(seed, 0)), alone: true})
			})
		})
	}
}

func checkSharedTurn(s *sharedTurn) {
	for _, name := range slices.Repeat(sharedFiles[:3], 4) {
		s.insert(name, "old")
	}
	before := s.contents()
	s.play()
	after := s.contents()

	reversed := s.undo(wire.Reverse{})
	result := reversed.Reversal
	s.wantNames(usersLines(s.contents()), usersLines(after)...)
	if s.alone {
		s.wantContents("one click", before)
	}
	if result.NeedsChoice {
		s.wantContents("a question", after)
		result = s.confirmTicked(reversed.Request.Changes)
	}
	s.checkUndo(result, after)

	s.redo(wire.Reverse{})
	s.wantContents("the redo", after)
	s.checkUndo(s.undo(wire.Reverse{All: true}).Reversal, after)
	s.wantContents("an undo of all", before)
}
