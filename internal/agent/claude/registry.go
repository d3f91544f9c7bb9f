package claude

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	homeVariable  = "CLAUDE_CONFIG_DIR"
	knownProtocol = 1
)

var (
	sessionID = regexp.MustCompile(`^[\w-]+$`)
	statuses  = map[string]request.Status{
		"idle": request.StatusIdle,
		// No turn runs; only a background command does.
		"shell":   request.StatusIdle,
		"busy":    request.StatusBusy,
		"waiting": request.StatusNeedsYou,
	}
)

// address is where a conversation keeps its registry file.
type address struct {
	Home string `json:"home"`
	// Custom says that Home came from CLAUDE_CONFIG_DIR.
	Custom bool `json:"custom,omitempty"`
	Pid    int  `json:"pid"`
}

// entry is a registry file, <home>/sessions/<pid>.json.
type entry struct {
	Pid        int    `json:"pid"`
	ProcStart  string `json:"procStart"`
	StartedAt  int64  `json:"startedAt"`
	SessionID  string `json:"sessionId"`
	Cwd        string `json:"cwd"`
	Name       string `json:"name"`
	Version    string `json:"version"`
	Kind       string `json:"kind"`
	Entrypoint string `json:"entrypoint"`
	Protocol   int    `json:"peerProtocol"`
	Socket     string `json:"messagingSocketPath"`
	Status     string `json:"status"`
	WaitingFor string `json:"waitingFor"`
	// ParkedJob is set on a terminal whose conversation has moved to the background.
	ParkedJob string `json:"parkedJobId,omitempty"`
	// Spare marks a background process that waits to be given a conversation.
	Spare bool `json:"spare,omitempty"`
}

func (a address) file() string { return filepath.Join(a.Home, "sessions", strconv.Itoa(a.Pid)+".json") }

func (a address) read() (entry, error) {
	e, err := a.readOnce()
	// The file may have been caught in the middle of a rewrite.
	if _, cut := errors.AsType[*json.SyntaxError](err); cut {
		time.Sleep(5 * time.Millisecond)
		return a.readOnce()
	}
	return e, err
}

func (a address) readOnce() (entry, error) {
	data, err := os.ReadFile(a.file())
	if err != nil {
		return entry{}, err
	}
	var e entry
	if err := json.Unmarshal(data, &e); err != nil {
		return entry{}, err
	}
	if e.Pid != a.Pid || e.Cwd == "" || !sessionID.MatchString(e.SessionID) {
		return entry{}, text.T("claude.missingFields")
	}
	return e, nil
}

// id outlives /clear and /resume, and differs for a process that reuses the pid.
func (e entry) id() string {
	started := cmp.Or(e.ProcStart, strconv.FormatInt(e.StartedAt, 10))
	return fmt.Sprintf("claude-%d-%04x", e.Pid, uint16(crc32.ChecksumIEEE([]byte(started))))
}

// interactive leaves out processes that hold no conversation, and `claude -p` runs,
// which only their entry point betrays.
func (e entry) interactive() bool {
	if e.ParkedJob != "" || e.Spare || strings.HasPrefix(e.Entrypoint, "sdk") {
		return false
	}
	return e.Kind == "interactive" || e.inBackground()
}

func (e entry) inBackground() bool { return e.Kind == "bg" }

// needsCourier holds on Windows, whose inbox wants a token that is not ours to have.
func (e entry) needsCourier() bool { return runtime.GOOS == "windows" || e.Protocol != knownProtocol }

func (a adapter) Discover(_ context.Context, scope agent.Scope) ([]request.Conversation, []text.Phrase) {
	var found []request.Conversation
	var notes []text.Phrase
	for _, home := range homes(scope) {
		entries, unread := list(home)
		notes = append(notes, unread...)
		for _, e := range entries {
			if !e.interactive() || !scope.Covers(e.Cwd) {
				continue
			}
			home.Pid = e.Pid
			conversation := describe(e, home, entries)
			a.addFromTranscript(&conversation, e, findTranscript(home.Home, e))
			found = append(found, conversation)
			if e.Status != "" && statuses[e.Status] == "" {
				notes = append(notes, text.T("claude.unknownStatus", conversation.Name, e.Version, e.Status))
			}
		}
	}
	return found, notes
}

func (a adapter) addFromTranscript(conversation *request.Conversation, e entry, path string) {
	conversation.LastPrompt = a.prompts.In(path)
	if e.Status != "" {
		return
	}
	conversation.PartlySeen = true
	// A turn from before this process began was cut short.
	if !a.lastWork.In(path).After(conversation.Started) {
		conversation.Status = request.StatusIdle
	}
}

func homes(scope agent.Scope) []address {
	var all []address
	add := func(dir string, custom bool) {
		same := func(other address) bool { return project.Real(other.Home) == project.Real(dir) }
		if filepath.IsAbs(dir) && !slices.ContainsFunc(all, same) {
			all = append(all, address{Home: dir, Custom: custom})
		}
	}
	for _, dir := range scope.Homes[homeVariable] {
		add(dir, true)
	}
	if user, err := os.UserHomeDir(); err == nil {
		add(filepath.Join(user, ".claude"), false)
	}
	return all
}

// list reads a home's live entries. A killed conversation leaves its file behind.
func list(at address) (entries []entry, notes []text.Phrase) {
	files, _ := os.ReadDir(filepath.Join(at.Home, "sessions"))
	for _, file := range files {
		pid, isJSON := strings.CutSuffix(file.Name(), ".json")
		at.Pid, _ = strconv.Atoi(pid)
		if !isJSON || at.Pid <= 0 || !(entry{Pid: at.Pid}).alive() {
			continue
		}
		e, err := at.read()
		switch {
		case err == nil && e.alive():
			entries = append(entries, e)
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			notes = append(notes, text.T("claude.unreadable", at.file(), err))
		}
	}
	return entries, notes
}

func describe(e entry, at address, all []entry) request.Conversation {
	conversation := request.Conversation{
		ID: e.id(), Agent: name, Name: cmp.Or(e.Name, filepath.Base(e.Cwd)), Cwd: e.Cwd,
		Version: e.Version, Status: cmp.Or(statuses[e.Status], request.StatusBusy), Handle: at,
		// It may be on no screen, and by default it edits in a work tree of its own.
		Unsure: e.inBackground(),
	}
	if e.StartedAt > 0 {
		conversation.Started = time.UnixMilli(e.StartedAt)
	}
	namesake := func(other entry) bool { return other.Pid != e.Pid && strings.EqualFold(other.Name, e.Name) }
	switch {
	case e.Socket == "":
		conversation.Problem = text.T("claude.noInbox")
	case e.needsCourier() && (e.Name == "" || slices.ContainsFunc(all, namesake)):
		// A courier knows its recipient only by name.
		conversation.Problem = text.T("claude.needsName")
	}
	return conversation
}
