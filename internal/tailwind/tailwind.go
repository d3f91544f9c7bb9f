// Package tailwind asks a project's own Tailwind, 3 or 4, which classes it has and what they mean.
//
// A Node child loads it and stays only while questions come. Answers are kept
// until the stylesheet or the config changes.
package tailwind

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// linger is how long a child waits for the next question. It holds about 100 MB.
const linger = time.Minute

// Tailwind is that of one entry. Its methods may be called at the same time.
type Tailwind struct {
	entry string

	mu    sync.Mutex
	child *child
	idle  *time.Timer
	// version tells the state of the files that the answers below came from.
	version string
	listed  listing
	css     map[string]string
	sorted  map[string][]string
}

// New takes the absolute path of a stylesheet that imports Tailwind 4, or of a config file of Tailwind 3.
func New(entry string) *Tailwind { return &Tailwind{entry: entry} }

// Classes are the names that Tailwind suggests, which leave out variants and arbitrary values.
type Classes struct {
	Names []string
	// Own are those that come from the project's theme or plugins.
	Own []string
	// Version changes when any answer may have.
	Version string
}

// Classes loads Tailwind, unless it was loaded since its files last changed.
func (t *Tailwind) Classes() (Classes, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := t.refresh()
	return Classes{Names: t.listed.Names, Own: t.listed.Own, Version: t.version}, err
}

// Warm starts the child ahead of the questions that it will be asked.
func (t *Tailwind) Warm() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.start()
}

// CSS returns the rules of each class, or "" for a name that is not Tailwind's.
func (t *Tailwind) CSS(names []string) ([]string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.refresh(); err != nil {
		return nil, err
	}
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, known := t.css[name]
		return known
	})
	if len(unknown) > 0 {
		answers, err := t.ask(question{CSS: unknown})
		if err != nil {
			return nil, err
		}
		for i, css := range answers[:min(len(answers), len(unknown))] {
			t.css[unknown[i]] = css
		}
	}
	rules := make([]string, len(names))
	for i, name := range names {
		rules[i] = t.css[name]
	}
	return rules, nil
}

// Sort returns those of the names that are Tailwind's, in the order of its stylesheet: of two, the later wins.
func (t *Tailwind) Sort(names []string) ([]string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.refresh(); err != nil || len(names) == 0 {
		return nil, err
	}
	key := strings.Join(names, " ")
	if t.sorted[key] == nil {
		answer, err := t.ask(question{Sort: names})
		if err != nil {
			return nil, err
		}
		t.sorted[key] = answer
	}
	return t.sorted[key], nil
}

// Close ends the child. A later question starts another.
func (t *Tailwind) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stop()
}

func (t *Tailwind) refresh() error {
	if t.version == t.versionNow() {
		return nil
	}
	return t.start()
}

func (t *Tailwind) start() error {
	isStale := t.version != t.versionNow()
	if isStale {
		t.stop()
	}
	if t.child != nil {
		t.idle.Reset(linger)
		return nil
	}
	started, listed, err := startChild(t.entry)
	if err != nil {
		return err
	}
	t.child, t.listed, t.idle = started, listed, time.AfterFunc(linger, t.Close)
	if isStale {
		t.version, t.css, t.sorted = t.versionNow(), map[string]string{}, map[string][]string{}
	}
	return nil
}

func (t *Tailwind) ask(q question) ([]string, error) {
	if err := t.start(); err != nil {
		return nil, err
	}
	answer, err := t.child.ask(q)
	if err != nil {
		t.stop()
	}
	return answer, err
}

func (t *Tailwind) stop() {
	if t.child != nil {
		t.idle.Stop()
		t.child.stop()
		t.child = nil
	}
}

func (t *Tailwind) versionNow() string {
	var version strings.Builder
	for _, file := range append([]string{t.entry}, t.listed.Files...) {
		version.WriteString(file)
		info, err := os.Stat(file)
		if err == nil {
			fmt.Fprint(&version, info.ModTime().UnixNano(), info.Size())
		}
	}
	return version.String()
}
