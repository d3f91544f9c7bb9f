package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// exitIncomplete is the exit code of an undo that leaves some of the agent's work in place.
const exitIncomplete = 3

// reversal is the result of an undo or a redo, to be shown to a user who is in folder.
type reversal struct {
	wire.Reversed
	verb   string
	asked  wire.Reverse
	folder string
}

func (r reversal) show() error {
	result := r.Reversal
	switch {
	case result.NeedsChoice:
		r.showChoice()
		return exitCode(1)
	case result.HeadMoved:
		r.asked.Confirmed = true
		return text.T("cli.headMoved", r.command(r.asked))
	case len(result.Conflicts) > 0:
		return text.T("cli.conflicts", r.listed(result.Conflicts)+"\n", r.remedy())
	}
	for _, path := range result.Written {
		fmt.Println(r.local(path))
	}
	if result.Saved != "" {
		remark(text.T("cli.saved", result.Saved))
	}
	return r.showRemains()
}

func (r reversal) showRemains() error {
	result := r.Reversal
	if len(result.Yours) > 0 {
		remark(text.T("cli.yours", r.listed(result.Yours)))
	}
	if len(result.Left) > 0 {
		remark(text.T("cli.left", r.listed(result.Left)+"\n", r.Request.ID))
	}
	if len(result.Uncaptured) > 0 {
		remark(text.T("cli.uncaptured", r.listed(result.Uncaptured)))
	}
	if len(result.Outside) > 0 {
		remark(text.T("cli.outside", r.listed(result.Outside)))
	}
	if len(result.Left)+len(result.Uncaptured)+len(result.Outside) > 0 {
		return exitCode(exitIncomplete)
	}
	if len(result.Written) == 0 {
		remark(text.T("cli.alreadySo"))
	}
	return nil
}

// showChoice prints the files, with the command that takes the ticked ones.
func (r reversal) showChoice() {
	remark(text.T("cli.choose", r.Request.ID))
	ticked := wire.Reverse{Confirmed: r.asked.Confirmed}
	for _, file := range r.Request.Changes.Files {
		if file.Undone {
			continue
		}
		box := "[ ]"
		if file.Ticked() {
			box = "[x]"
			ticked.Only = append(ticked.Only, file.Path)
		}
		row := fmt.Sprintf("  %s %s  %s", box, r.local(file.Path), say(file.Why))
		remark(text.Plain(strings.TrimRight(row, " ")))
	}
	if len(ticked.Only) == 0 {
		remark(text.T("cli.noneTicked", r.command(ticked)+" --only FILE"))
		return
	}
	remark(text.T("cli.undoTicked", r.command(ticked)))
}

func (r reversal) remedy() text.Phrase {
	const width = 40
	clash := r.Reversal.Clash
	switch {
	case clash != nil && clash.Undone:
		return text.T("cli.redoFirst", clash.ID, oneLine(clash.Text, width))
	case clash != nil:
		return text.T("cli.undoFirst", clash.ID, oneLine(clash.Text, width))
	case r.verb == "redo":
		return text.T("cli.redoByHand", r.Request.ID)
	}
	return text.T("cli.undoByHand", r.Request.ID)
}

// command returns the command line for these choices.
func (r reversal) command(choices wire.Reverse) string {
	words := []string{"aponta", r.verb}
	if choices.Confirmed {
		words = append(words, "--yes")
	}
	if choices.All {
		words = append(words, "--all")
	}
	words = append(words, r.Request.ID)
	for _, path := range choices.Only {
		words = append(words, "--only", shellWord(r.local(path)))
	}
	return strings.Join(words, " ")
}

// local names a file as the user's folder sees it.
func (r reversal) local(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.Root, path)
	}
	relative, err := filepath.Rel(r.folder, path)
	if err != nil {
		return printableName(path)
	}
	return printableName(filepath.ToSlash(relative))
}

func (r reversal) listed(paths []string) string {
	var list strings.Builder
	for _, path := range paths {
		list.WriteString("\n  " + r.local(path))
	}
	return list.String()
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./-]+$`)

// shellWord quotes a path such as app/(shop)/$id.tsx, for a POSIX shell or for PowerShell.
func shellWord(path string) string {
	if plainWord.MatchString(path) {
		return path
	}
	quote := `'\''`
	if runtime.GOOS == "windows" {
		quote = "''"
	}
	return "'" + strings.ReplaceAll(path, "'", quote) + "'"
}
