package attribution

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	name     = "src/Card.tsx"
	original = "a('one')\nb(2)\nc(3)\n"
	edited   = "a('one')\nb(20)\nc(3)\n"
	saved    = "a('one')\nb(2)\nc(30)\n"
	both     = "a('one')\nb(20)\nc(30)\n"
	tidy     = "a(\"one\");\nb(20);\nc(3);\n"
)

var (
	replace = request.Edit{Path: name, Replace: &request.Replacement{Old: "b(2)", New: "b(20)"}}
	patch   = request.Edit{Path: name, Patch: "@@ -2 +2 @@\n-b(2)\n+b(20)\n"}
)

func second(n float64) time.Time {
	return time.Unix(1000, 0).Add(time.Duration(n * float64(time.Second)))
}

func holding(data string) Version { return Version{Exists: true, Mode: 0o644, Data: []byte(data)} }

// seen is a write that a look found at once.
func seen(at float64, data string) Write {
	return Write{Version: holding(data), From: second(at), To: second(at), Since: second(at - 0.05)}
}

// found is a write that a new daemon found.
func found(at float64, data string) Write {
	return Write{Version: holding(data), From: second(at), To: second(at)}
}

func deleted(at float64) Write {
	write := seen(at, "")
	write.Version = Version{}
	return write
}

func stretch(kind request.ActivityKind, from, to float64, line string) request.Activity {
	return request.Activity{Kind: kind, Start: second(from), End: second(to), Command: line}
}

func command(from, to float64, line string) request.Activity {
	return stretch(request.ActivityKindCommand, from, to, line)
}

func withPatch(a request.Activity) request.Activity {
	a.Wrote = []string{name}
	a.Patches = []request.Edit{patch}
	return a
}

// story is a turn, told as its writes, edits and activities.
type story []any

func (s story) judge() Verdict {
	file := File{Path: name, Before: holding(original)}
	evidence := Evidence{Timed: true}
	for _, item := range s {
		switch item := item.(type) {
		case Write:
			file.Writes = append(file.Writes, item)
		case Version:
			file.Before = item
		case request.Edit:
			evidence.Edits = append(evidence.Edits, item)
		case request.Activity:
			evidence.Activities = append(evidence.Activities, item)
		case Evidence:
			evidence = item
		}
	}
	return Judge(file, evidence)
}

func describe(v Verdict) string {
	words := map[Author]string{Agent: "agent", User: "user", Both: "both", Unknown: "doubt"}[v.Author]
	if v.Author == Unknown && v.Likely {
		words = "likely"
	}
	for _, part := range v.Parts {
		words += fmt.Sprintf(" %q to %q", part.Before.Data, part.After.Data)
	}
	return words
}

func part(author, before, after string) string {
	return fmt.Sprintf("%s %q to %q", author, before, after)
}

func TestTheRule(t *testing.T) {
	const sed = "sed -i 's/2/20/' src/Card.tsx"
	editing := stretch(request.ActivityKindEdit, 9.9, 11, "Edit")
	hooked := editing
	hooked.Wrote = []string{name}
	approval := stretch(request.ActivityKindApproval, 2, 9.8, "")
	write := request.Edit{Path: name, Content: new(both)}
	utf16 := func(words string) string { return "\xff\xfe" + strings.Join(strings.Split(words, ""), "\x00") + "\x00" }
	coarse := Write{Version: holding(edited), From: second(9.5), To: second(10.2), Since: second(9.5)}
	for title, c := range map[string]struct {
		story
		want string
	}{
		"an edit":                           {story{editing, replace, seen(10, edited)}, "agent"},
		"an edit of a UTF-16 file":          {story{holding(utf16(original)), replace, seen(10, utf16(edited))}, "agent"},
		"an edit caught half-written":       {story{editing, replace, seen(10, ""), seen(10.01, edited)}, "agent"},
		"an edit and its formatter":         {story{editing, replace, seen(10, tidy)}, "agent"},
		"an edit, then format-on-save":      {story{editing, replace, seen(10, edited), seen(20, tidy)}, "agent"},
		"an edit and a hook that says so":   {story{hooked, replace, seen(10, edited), seen(10.5, both)}, "agent"},
		"an edit and a write beside it":     {story{editing, replace, seen(10, both)}, part("likely", original, edited)},
		"an edit with no content":           {story{editing, request.Edit{Path: name}, seen(10, edited)}, "agent"},
		"another file's edit":               {story{editing, seen(10, saved)}, "doubt"},
		"a brief command":                   {story{command(9, 11, "node fix.js"), seen(10, edited)}, "agent"},
		"a brief command that deletes":      {story{command(9, 11, "git clean -f"), deleted(10)}, "agent"},
		"a brief command, in whole seconds": {story{command(10, 10.1, "node fix.js"), coarse}, "agent"},
		"a brief command that only reads":   {story{command(9, 11, "git diff | head"), seen(10, saved)}, "user"},
		"a brief hook":                      {story{stretch(request.ActivityKindHook, 9, 11, ""), seen(10, edited)}, "agent"},
		"a long command that names it":      {story{command(9, 60, sed+" && npm test"), seen(10, edited)}, "agent"},
		"the same, written twice":           {story{command(9, 60, sed+" && npm test"), seen(10, edited), seen(30, both)}, "likely"},
		"a long formatter":                  {story{holding(edited), command(1, 60, "npm run format"), seen(10, tidy)}, "agent"},
		"a long install":                    {story{command(1, 60, "npm install zod"), seen(10, edited)}, "likely"},
		"a long test run":                   {story{command(1, 60, "npx vitest src/Card.tsx"), seen(10, saved)}, "doubt"},
		"a long test run with a diff":       {story{withPatch(command(1, 60, "npm test")), seen(10, edited)}, "doubt"},
		"a command that never ended":        {story{request.Activity{Kind: request.ActivityKindCommand, Start: second(9)}, seen(10, saved)}, "likely"},
		"a save while the model thinks":     {story{command(1, 2, sed), seen(10, saved)}, "user"},
		"format-on-save alone":              {story{holding(edited), seen(10, tidy)}, "user"},
		"a deletion while the model thinks": {story{deleted(10)}, "user"},
		"a save at an approval":             {story{approval, seen(5, saved)}, "doubt"},
		"a brief command after an approval": {story{command(2, 10.5, "node fix.js"), approval, seen(10, edited)}, "agent"},
		"a save, then an edit":              {story{editing, replace, seen(5, saved), seen(10, both)}, part("both", saved, both)},
		"an edit, then a save":              {story{editing, replace, seen(10, edited), seen(15, both)}, part("both", original, edited)},
		"a save, then sed":                  {story{command(9, 11, sed), seen(5, saved), seen(10, both)}, part("both", saved, both)},
		"a save, then a whole-file write":   {story{editing, write, seen(5, saved), seen(10, both)}, part("both", saved, both)},
		"a save that only the diff shows":   {story{withPatch(command(9, 11, sed)), seen(10, both)}, part("likely", original, edited)},
		"a save right after sed":            {story{command(9, 9.97, sed), seen(10, both)}, "likely"},
		"a save over a reported edit":       {story{holding("z\n"), editing, replace, seen(15, saved)}, "both"},
		"unwatched, an edit":                {story{editing, replace, found(10, edited)}, "agent"},
		"unwatched, an edit and a save":     {story{editing, replace, found(15, both)}, part("both", original, edited)},
		"unwatched, a whole-file write":     {story{editing, write, found(10, both)}, "likely"},
		"unwatched, a new file":             {story{Version{}, editing, write, found(10, both)}, "agent"},
		"unwatched, sed":                    {story{command(9, 11, sed), found(10, both)}, "likely"},
		"unwatched, sed with its diff":      {story{withPatch(command(9, 11, sed)), found(10, edited)}, "agent"},
		"unwatched, a save after a command": {story{command(1, 2, "node fix.js"), found(10, both)}, "doubt"},
		"an agent that reports nothing":     {story{Evidence{}, seen(10, edited)}, "likely"},
		"an overlapped turn":                {story{Evidence{Timed: true, Doubt: text.Plain("overlap")}, replace, seen(10, edited)}, "likely"},
		"a save in an overlapped turn":      {story{Evidence{Timed: true, Doubt: text.Plain("overlap")}, seen(10, saved)}, "doubt"},
	} {
		verdict := c.judge()
		if got := describe(verdict); got != c.want || verdict.Why.IsZero() != (got == "agent") {
			t.Errorf("%s: got %s (%s), want %s", title, got, verdict.Why.EN, c.want)
		}
	}
}

func TestAGeneratedFileGoesWithItsSources(t *testing.T) {
	agents := Verdict{Author: Agent, Likely: true}
	users := Verdict{Author: User}
	for _, file := range []File{
		{Path: "src/routeTree.gen.ts", Writes: []Write{seen(10, edited)}},
		{Path: "components.d.ts", Writes: []Write{seen(10, "/* eslint-disable */\n// Generated by unplugin\n")}},
	} {
		for want, sources := range map[string][]Verdict{"agent": {agents}, "user": {users}, "likely": {agents, users}} {
			verdicts := append([]Verdict{Judge(file, Evidence{Timed: true})}, sources...)
			FollowSources(verdicts)
			if got := describe(verdicts[0]); got != want {
				t.Errorf("%s: got %s, want %s", file.Path, got, want)
			}
		}
	}
	if isGenerated(File{Path: "package-lock.json", Writes: []Write{seen(10, "{}")}}) {
		t.Error("a lockfile counts as generated")
	}
}
