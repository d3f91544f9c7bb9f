package linked

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/disk"
	"aponta/internal/project"
	"aponta/internal/request"
)

// part is one piece of a message: words, or a call of a tool.
type part struct {
	ID, Type, Text, Tool string
	toolCall
	Synthetic bool
	// Files are those that changed during the step, in a part of the type "patch".
	Files []string
	State struct {
		Status   string
		Time     struct{ Start, End int64 }
		Input    toolInput
		Metadata struct {
			FileDiff  struct{ Patch string }
			Files     []patchedFile
			SessionID string
			// Background says that the call has returned, and its work goes on.
			Background bool
		}
	}
}

type toolInput struct {
	FilePath, Path       string
	Command, Workdir     string
	OldString, NewString string
	ReplaceAll           bool
	Content              *string
}

// patchedFile is one file of a call to apply_patch.
type patchedFile struct{ FilePath, Type, Patch, MovePath string }

func (p part) finished() bool { return p.State.Status == "completed" || p.State.Status == "error" }

// progress changes whenever there is something new to report.
func (p part) progress() string {
	return p.State.Status + " " + p.State.Metadata.SessionID + " " + strconv.Itoa(len(p.Text))
}

func absolute(dir, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (p part) steps(dir string) []request.Step {
	if p.Type == "reasoning" {
		return []request.Step{{Kind: request.StepKindThinking}}
	}
	// A pending call has no input yet.
	if p.Type != "tool" || p.State.Status == "pending" {
		return nil
	}
	input := p.State.Input
	switch p.Tool {
	case "read", "glob", "grep", "list":
		return []request.Step{{Kind: request.StepKindReading, Detail: absolute(dir, cmp.Or(input.FilePath, input.Path))}}
	case "edit", "write":
		return []request.Step{{Kind: request.StepKindEditing, Detail: absolute(dir, input.FilePath)}}
	case "bash":
		return []request.Step{{Kind: request.StepKindRunning, Detail: input.Command}}
	case "apply_patch":
		var steps []request.Step
		for _, file := range p.State.Metadata.Files {
			steps = append(steps, request.Step{Kind: request.StepKindEditing, Detail: absolute(dir, file.FilePath)})
		}
		return steps
	}
	return []request.Step{{Kind: request.StepKindOther, Detail: p.Tool}}
}

func (p part) edits(dir string) []request.Edit {
	if p.Type != "tool" || p.State.Status != "completed" {
		return nil
	}
	input := p.State.Input
	edit := request.Edit{Path: absolute(dir, input.FilePath)}
	var edits []request.Edit
	switch p.Tool {
	case "write":
		edit.Content = input.Content
		edits = append(edits, edit)
	case "edit":
		// The patch also has what a loose match or a formatter did.
		if patch, ok := reindent(p.State.Metadata.FileDiff.Patch, edit.Path); ok {
			edit.Patch = patch
		} else {
			edit.Replace = &request.Replacement{Old: input.OldString, New: input.NewString, All: input.ReplaceAll}
		}
		edits = append(edits, edit)
	case "apply_patch":
		for _, file := range p.State.Metadata.Files {
			edits = append(edits, file.edit(dir))
		}
	}
	return slices.DeleteFunc(edits, func(e request.Edit) bool { return e.Path == "" })
}

func (f patchedFile) edit(dir string) request.Edit {
	edit := request.Edit{Path: absolute(dir, f.FilePath), MoveTo: absolute(dir, f.MovePath), Delete: f.Type == "delete"}
	if !edit.Delete && strings.Contains(f.Patch, "\n@@") {
		edit.Patch, _ = reindent(f.Patch, cmp.Or(edit.MoveTo, edit.Path))
	}
	return edit
}

// reindent undoes what opencode does to a patch for display: it cuts off the
// indentation that all its lines share. The file as it is now shows how much
// that was. If the file has changed again, the patch comes back as it is.
func reindent(patch, path string) (string, bool) {
	if info, err := os.Stat(path); err != nil || !disk.IsFile(path, info) || info.Size() > project.MaxSourceBytes {
		return patch, false
	}
	data, _ := os.ReadFile(path)
	return reindentFrom(patch, string(data))
}

func reindentFrom(patch, source string) (string, bool) {
	file := splitLines(strings.TrimPrefix(source, "\uFEFF"))
	lines := splitLines(patch)
	places := placesInFile(lines)
	var indent string
	var found bool
	for i, at := range places {
		if at >= len(file) {
			return patch, false
		}
		if body := lines[i][1:]; strings.TrimSpace(body) != "" {
			indent, found = strings.CutSuffix(file[at], body)
		}
	}
	if !found || strings.TrimSpace(indent) != "" {
		return patch, false
	}
	first := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "@@") })
	for i := first; i < len(lines); i++ {
		line := lines[i]
		if at, kept := places[i]; kept {
			if file[at][min(len(indent), len(file[at])):] != line[1:] {
				return patch, false
			}
			lines[i] = line[:1] + file[at]
		} else if strings.HasPrefix(line, "-") && len(line) > 1 {
			lines[i] = "-" + indent + line[1:]
		}
	}
	return strings.Join(lines[first:], "\n") + "\n", true
}

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

// placesInFile maps each line that a patch keeps or adds to its line, from 0, in
// the patched file.
func placesInFile(patch []string) map[int]int {
	places := map[int]int{}
	next := -1
	for i, line := range patch {
		if strings.HasPrefix(line, "@@") {
			_, after, _ := strings.Cut(line, " +")
			start, _ := strconv.ParseUint(after[:max(0, strings.IndexAny(after, ", "))], 10, 30)
			next = int(start) - 1
		} else if next >= 0 && (strings.HasPrefix(line, " ") || strings.HasPrefix(line, "+")) {
			places[i] = next
			next++
		}
	}
	return places
}
