package claude

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// coarseClock is how far a file's time can lag behind the moment of its change.
const coarseClock = 2 * time.Second

// subagents reads the transcripts of the subagents that ran since a given time.
// Those of a workflow lie in a folder of their own.
type subagents struct {
	since   time.Time
	folders map[string]listing
	files   map[string]*transcript
}

type listing struct {
	made       time.Time
	subfolders []string
}

func subagentsSince(since time.Time) subagents {
	return subagents{since: since, folders: map[string]listing{}, files: map[string]*transcript{}}
}

// look finds the new subagents of the session with this transcript.
func (s *subagents) look(parent string) {
	s.lookIn(filepath.Join(strings.TrimSuffix(parent, ".jsonl"), "subagents"))
}

func (s *subagents) lookIn(dir string) {
	if changedSince(dir, s.folders[dir].made) {
		s.list(dir)
	}
	for _, subfolder := range s.folders[dir].subfolders {
		s.lookIn(subfolder)
	}
}

func (s *subagents) list(dir string) {
	listed := listing{made: time.Now()}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		switch {
		case file.IsDir():
			listed.subfolders = append(listed.subfolders, path)
		case filepath.Ext(path) == ".jsonl" && s.files[path] == nil && changedSince(path, s.since):
			s.files[path] = transcriptAfter(path, s.since)
		}
	}
	s.folders[dir] = listed
}

func changedSince(path string, moment time.Time) bool {
	info, err := os.Stat(path)
	return err == nil && info.ModTime().After(moment.Add(-coarseClock))
}

func (s *subagents) read() (records []record) {
	for _, t := range s.files {
		for _, r := range t.read() {
			r.Subagent = true
			records = append(records, r)
		}
	}
	return records
}
