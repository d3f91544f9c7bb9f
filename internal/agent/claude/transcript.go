package claude

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// maxLineBytes is far above any edit; a longer line is skipped unread.
const maxLineBytes = 16 << 20

var notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]`)

// findTranscript returns the session's transcript or, before its first message,
// the path where it is expected.
func findTranscript(home string, e entry) string {
	projects := filepath.Join(home, "projects")
	expected := filepath.Join(projects, notAlphanumeric.ReplaceAllString(e.Cwd, "-"), e.SessionID+".jsonl")
	if exists(expected) {
		return expected
	}
	// A long folder name is hashed, and a resumed session stays where it began.
	folders, _ := os.ReadDir(projects)
	for _, folder := range folders {
		if path := filepath.Join(projects, folder.Name(), e.SessionID+".jsonl"); exists(path) {
			return path
		}
	}
	return expected
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// tail reads the records that are added to a file.
type tail struct {
	path   string
	offset int64
	// line is the start of a line whose end is not yet written.
	line    []byte
	tooLong bool
	// latest is the time of the last record given out.
	latest time.Time
	// skipping holds while records up to latest are being passed over.
	skipping bool
}

// read opens the file each time, so that it follows a replacement and never
// stands in the way of one on Windows.
func (t *tail) read() []record {
	info, err := os.Stat(t.path)
	if err != nil || info.Size() == t.offset {
		return nil
	}
	if info.Size() < t.offset {
		*t = tail{path: t.path, latest: t.latest, skipping: true}
	}
	file, err := os.Open(t.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	return t.scan(io.NewSectionReader(file, t.offset, info.Size()-t.offset))
}

func (t *tail) scan(source io.Reader) (records []record) {
	reader := bufio.NewReaderSize(source, 64<<10)
	for {
		piece, err := reader.ReadSlice('\n')
		t.offset += int64(len(piece))
		t.line = append(t.line, piece...)
		if t.tooLong = t.tooLong || len(t.line) > maxLineBytes; t.tooLong {
			t.line = nil
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil {
			return records
		}
		if r, ok := parseRecord(t.line); ok && t.admit(&r) {
			records = append(records, r)
		}
		t.line, t.tooLong = t.line[:0], false
	}
}

// admit keeps a file's times from running backwards, so that sorting the
// records of several files leaves each one's order alone.
func (t *tail) admit(r *record) bool {
	if r.Timestamp.After(t.latest) {
		t.latest, t.skipping = r.Timestamp, false
	}
	r.Timestamp = t.latest
	return !t.skipping
}

// subagents reads the transcripts of the subagents that ran since a given time.
type subagents struct {
	since  time.Time
	listed time.Time
	tails  map[string]*tail
}

// coarseClock is how far a file's time can lag behind the moment of its change.
const coarseClock = 2 * time.Second

// look finds new subagents, listing the folder only if it has changed.
func (s *subagents) look(transcript string) {
	dir := filepath.Join(strings.TrimSuffix(transcript, ".jsonl"), "subagents")
	if !changedSince(dir, s.listed) {
		return
	}
	s.listed = time.Now()
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if filepath.Ext(path) == ".jsonl" && s.tails[path] == nil && changedSince(path, s.since) {
			s.tails[path] = &tail{path: path, latest: s.since, skipping: true}
		}
	}
}

func changedSince(path string, moment time.Time) bool {
	info, err := os.Stat(path)
	return err == nil && info.ModTime().After(moment.Add(-coarseClock))
}

func (s *subagents) read() (records []record) {
	for _, t := range s.tails {
		for _, r := range t.read() {
			r.Subagent = true
			records = append(records, r)
		}
	}
	return records
}
