package snapshot

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"aponta/internal/request"
)

// story is a random history of one project. Every line ever written is unique,
// so each can be traced.
type story struct {
	*world
	lines, requests int
	// mine are the lines that the user saved and that only an undo could have removed.
	mine map[string]bool
	// during are the ones saved in the course of a turn.
	during map[string]bool
}

var storyFiles = []string{"a.ts", "b.ts", "src/c.ts", "src/deep/d.ts"}

func (s *story) allLines() map[string]bool {
	found := map[string]bool{}
	for _, entry := range s.picture() {
		_, data, _ := strings.Cut(entry, " ")
		for _, line := range strings.Fields(data) {
			found[line] = true
		}
	}
	return found
}

// edit makes a random change, and returns it as an agent would report it.
func (s *story) edit(t *rapid.T, author string) request.Edit {
	name := rapid.SampledFrom(storyFiles).Draw(t, "file")
	old, err := os.ReadFile(s.abs(name))
	lines := slices.Collect(strings.Lines(string(old)))
	at := rapid.IntRange(0, len(lines)).Draw(t, "at")
	end := min(len(lines), at+rapid.IntRange(0, 2).Draw(t, "removed"))
	if err == nil && rapid.IntRange(0, 9).Draw(t, "delete") == 9 {
		s.forget(lines)
		return s.agentDeletes(name)
	}
	s.forget(lines[at:end])
	s.lines++
	line := fmt.Sprint(author, s.lines)
	if author == "user" {
		s.mine[line] = true
	}
	patch := fmt.Sprintf("@@ -%d,0 @@\n", at)
	if end > at {
		patch = fmt.Sprintf("@@ -%d @@\n-%s", at+1, strings.Join(lines[at:end], "-"))
	}
	ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
	s.write(name, strings.Join(slices.Replace(lines, at, end, line+ending), ""))
	return request.Edit{Path: s.abs(name), Patch: patch + "+" + line + "\n"}
}

// forget stops tracing lines that someone removed on purpose.
func (s *story) forget(lines []string) {
	for _, line := range lines {
		delete(s.mine, strings.TrimSpace(line))
	}
}

func (s *story) agentTurn(t *rapid.T) {
	s.requests++
	alone := true
	changes := s.turn(fmt.Sprint(s.requests), func() (reported []request.Edit) {
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			switch author := rapid.SampledFrom([]string{"agent", "agent", "agent", "shell", "user"}).Draw(t, "author"); author {
			case "agent":
				reported = append(reported, s.edit(t, author))
			default:
				s.edit(t, author)
				alone, s.during[fmt.Sprint(author, s.lines)] = false, true
			}
		}
		return reported
	})
	if alone && slices.ContainsFunc(changes.Files, func(file request.FileChange) bool { return !file.Explained }) {
		t.Fatalf("the agent worked alone, yet: %+v", changes.Files)
	}
}

func (s *story) reverse(t *rapid.T, undo bool) {
	if s.requests == 0 {
		t.Skip("no request yet")
	}
	id := fmt.Sprint(rapid.IntRange(1, s.requests).Draw(t, "request"))
	options := Options{All: rapid.Bool().Draw(t, "all")}
	changes, _ := s.Changes(id)
	wasWhole := !slices.ContainsFunc(changes.Files, func(file request.FileChange) bool { return file.Undone })
	before := s.filesOnly()
	result, err := s.Store.reverse(id, options, undo)
	if err != nil {
		s.wantError(err, "nothing")
	}
	after, copies, present := s.filesOnly(), s.displaced(), s.allLines()
	for name, entry := range before {
		_, data, _ := strings.Cut(entry, " ")
		if after[name] != entry && (!slices.Contains(result.Written, name) || !slices.Contains(copies, data)) {
			t.Fatalf("%s was replaced unannounced, or without a copy", name)
		}
	}
	for line := range s.mine {
		// Only --all may take a line that the user saved, and only from within a turn.
		if !present[line] && undo && (!options.All || !s.during[line]) {
			t.Fatalf("the undo removed %s", line)
		}
		if !present[line] {
			delete(s.mine, line)
		}
	}
	if undo && wasWhole && len(result.Written) > 0 && rapid.Bool().Draw(t, "redo at once") {
		s.redo(id)
		if now := s.filesOnly(); !maps.Equal(now, before) {
			t.Fatalf("undo then redo gave\n%q\nfrom\n%q", now, before)
		}
	}
}

func (s *story) filesOnly() files {
	found := s.picture()
	maps.DeleteFunc(found, func(_, entry string) bool { return entry[0] == 'd' })
	return found
}

func TestRandomInterleavingsLoseNothing(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("20270102")
	}
	parent, stories := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		stories++
		dir := fmt.Sprint(parent, "/", stories)
		s := &story{world: worldIn(t, dir, files{"a.ts": poem}), mine: map[string]bool{}, during: map[string]bool{}}
		t.Repeat(map[string]func(*rapid.T){
			"turn": s.agentTurn,
			"save": func(t *rapid.T) { s.edit(t, "user") },
			"undo": func(t *rapid.T) { s.reverse(t, true) },
			"redo": func(t *rapid.T) { s.reverse(t, false) },
			"restart and prune": func(t *rapid.T) {
				s.restart()
				s.must(s.Warm(t.Context()))
			},
		})
	})
}
