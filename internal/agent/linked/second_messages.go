package linked

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
)

// secondMessage is an entry of a conversation in opencode 2.
type secondMessage struct {
	ID, Type, Text, Finish string
	// Outcome is how a run ended, in an entry of the type "idle".
	Outcome  string
	Error    *secondFailure
	Retry    struct{ Error secondFailure }
	Time     struct{ Created, Completed int64 }
	Content  []secondPart
	Snapshot struct{ Files []string }
	Metadata struct{ ChildID string }
}

type secondFailure struct{ Type, Message string }

type secondPart struct {
	ID, Type, Text, Name string
	Time                 struct{ Ran, Completed int64 }
	State                struct {
		Status   string
		Input    toolInput
		Metadata struct {
			Files []struct{ File, Patch, Status string }
			// Status is "running" for a call that goes on in the background.
			Status, SessionID string
		}
	}
}

// secondTools has the usual names of the tools that opencode 2 has renamed.
var secondTools = map[string]string{"shell": "bash", "subagent": "task", "patch": "apply_patch"}

func translateMessages(entries []secondMessage, dir string) []message {
	messages := make([]message, len(entries))
	for i, entry := range entries {
		messages[i] = entry.translate(dir)
		// A step that failed says more than the entry that follows it.
		if entry.Type == "idle" && i > 0 && entries[i-1].Error != nil {
			messages[i].Info.Role = ""
		}
	}
	return messages
}

func (e secondMessage) translate(dir string) message {
	var m message
	m.Info.ID = e.ID
	m.Info.Time.Created = e.Time.Created
	m.Info.Time.Completed = e.Time.Created
	m.Info.ResultOf = e.Metadata.ChildID
	switch {
	case e.Type == "user":
		m.Info.Role = "user"
		m.Parts = []part{{Type: "text", Text: e.Text}}
	case e.Type == "assistant":
		m.Info.Role = "assistant"
		m.Info.Finish = e.Finish
		m.Info.Error = e.Error.translate()
		m.Info.Retrying = e.Retry.Error.Message
		m.Info.Time.Completed = e.Time.Completed
		m.Parts = e.parts(dir)
	case e.Outcome == "interrupted":
		m.Info.Role = "assistant"
		m.Info.Error = &failure{Name: abortedName}
	case e.Outcome == "failed":
		m.Info.Role = "assistant"
		m.Info.Error = &failure{}
	}
	return m
}

func (f *secondFailure) translate() *failure {
	if f == nil {
		return nil
	}
	translated := &failure{Name: f.Type}
	if f.Type == "aborted" {
		translated.Name = abortedName
	}
	translated.Data.Message = f.Message
	return translated
}

func (e secondMessage) parts(dir string) []part {
	var parts []part
	for i, content := range e.Content {
		p := part{ID: e.ID + "/" + strconv.Itoa(i), Type: content.Type, Text: content.Text}
		if content.Type == "tool" {
			p.toolCall = toolCall{e.ID, content.ID}
			content.fillCall(&p)
		}
		parts = append(parts, p)
	}
	if len(e.Snapshot.Files) == 0 {
		return parts
	}
	changed := part{ID: e.ID + "/files", Type: "patch"}
	root := workTreeOf(dir)
	for _, file := range e.Snapshot.Files {
		changed.Files = append(changed.Files, absolute(root, file))
	}
	return append(parts, changed)
}

func (c secondPart) fillCall(p *part) {
	metadata := c.State.Metadata
	p.Tool = cmp.Or(secondTools[c.Name], c.Name)
	p.State.Status = c.State.Status
	p.State.Input = c.State.Input
	p.State.Input.FilePath = c.State.Input.Path
	p.State.Time.Start = c.Time.Ran
	p.State.Time.End = c.Time.Completed
	p.State.Metadata.SessionID = metadata.SessionID
	switch {
	case c.State.Status == "streaming":
		p.State.Status = "pending"
	case c.State.Status == "completed" && metadata.Status == "running":
		p.State.Status = "running"
		p.State.Time.End = 0
		p.State.Metadata.Background = true
	}
	for _, file := range metadata.Files {
		patched := patchedFile{FilePath: file.File, Patch: file.Patch}
		if file.Status == "deleted" {
			patched.Type = "delete"
		}
		p.State.Metadata.Files = append(p.State.Metadata.Files, patched)
		p.State.Metadata.FileDiff.Patch = file.Patch
	}
}

// workTreeOf returns the git work tree that holds dir, or else dir.
func workTreeOf(dir string) string {
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return above
		}
	}
	return dir
}
