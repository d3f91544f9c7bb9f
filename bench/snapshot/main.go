//go:build unix

// Command snapshot times aponta's snapshots of one project beside a shadow git
// directory's, in turns, and prints the medians as JSON for snapshot.mjs.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"aponta/internal/project"
	"aponta/internal/snapshot"
)

const (
	coldRuns = 3
	warmRuns = 21
)

func main() {
	root, scratch := os.Args[1], os.Args[2]
	p := must(project.At(root))
	files := must(p.Files())
	times := samples{}

	var store *snapshot.Store
	var shadow string
	var heap uint64
	for run := range coldRuns {
		store, shadow = nil, filepath.Join(scratch, fmt.Sprint("shadow", run))
		before := liveHeap()
		times.add("open", func() { store = snapshot.Open(filepath.Join(scratch, fmt.Sprint("store", run)), p) })
		times.add("first", func() { check(store.Warm(context.Background())) })
		heap = liveHeap() - before
		git(root, shadow, "init", "-q")
		times.add("gitFirst", func() { shadowSnapshot(root, shadow) })
	}
	for _, kind := range []struct {
		name  string
		edits int
	}{{"Unchanged", 0}, {"Edited", 5}} {
		for run := range warmRuns {
			for edit := range kind.edits {
				name := files[(run*kind.edits+edit)*7%len(files)]
				check(os.WriteFile(p.Abs(name), fmt.Appendln(must(os.ReadFile(p.Abs(name))), "//", run), 0o644))
			}
			times.add("later"+kind.name, func() { check(store.Begin(fmt.Sprint(run))) })
			times.add("gitLater"+kind.name, func() { shadowSnapshot(root, shadow) })
		}
	}
	// The first look of a turn is a scan, which the median passes over.
	for range warmRuns {
		times.add("look", func() { must(store.Look(fmt.Sprint(warmRuns - 1))) })
	}
	result := map[string]any{"heapMB": float64(heap) / (1 << 20)}
	for name, taken := range times {
		slices.Sort(taken)
		result[name] = taken[len(taken)/2].Seconds() * 1000
	}
	check(json.NewEncoder(os.Stdout).Encode(result))
}

type samples map[string][]time.Duration

func (s samples) add(name string, work func()) {
	// Neither side should pay for writing out what the other left in the cache.
	_ = exec.Command("sync", "-f", os.Args[2]).Run()
	start, startCPU := time.Now(), cpuTime()
	work()
	s[name] = append(s[name], time.Since(start))
	s[name+"CPU"] = append(s[name+"CPU"], cpuTime()-startCPU)
}

// cpuTime includes child processes: both sides run git.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		check(syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func liveHeap() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

func shadowSnapshot(root, shadow string) {
	git(root, shadow, "add", "-A")
	git(root, shadow, "write-tree")
}

func git(root, shadow string, args ...string) {
	command := exec.Command("git", append([]string{"--git-dir", shadow, "--work-tree", root}, args...)...)
	command.Dir, command.Stderr = root, os.Stderr
	check(command.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
