package jsonl

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/agent/agenttest"
)

func into(lines *[]string) func([]byte) bool {
	return func(line []byte) bool {
		*lines = append(*lines, string(line))
		return true
	}
}

func TestTailGivesWholeLinesOnce(t *testing.T) {
	tail := Tail{Path: filepath.Join(t.TempDir(), "log")}
	var content string
	var lines []string
	for _, added := range []string{"a\nb", "c\n", strings.Repeat("x", MaxLineBytes), "x\nd\n", ""} {
		content += added
		agenttest.Write(t, tail.Path, content)
		agenttest.Must(t, tail.Read(into(&lines)))
	}
	if !slices.Equal(lines, []string{"a\n", "bc\n", "d\n"}) {
		t.Errorf("got %.20q", lines)
	}
	agenttest.Write(t, tail.Path, "a\n")
	if err := tail.Read(into(&lines)); !errors.Is(err, ErrShrunk) {
		t.Errorf("a shorter file gave %v", err)
	}
}

func TestLatestReadsOnlyTheEndAndEachLineOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	read := 0
	latest := Latest[string]{Update: func(value *string, line []byte) {
		read += len(line)
		if line[0] == '>' {
			*value = string(line)
		}
	}}
	content := strings.Repeat(strings.Repeat("x", 1023)+"\n", 2*endBytes/1024) + ">one\n"
	agenttest.Write(t, path, content)
	first := latest.In(path)
	agenttest.Write(t, path, content+"x\n")
	if second := latest.In(path); first != ">one\n" || second != first || read != endBytes+2 {
		t.Errorf("got %q and %q from %d bytes", first, second, read)
	}
}

func FuzzItDoesNotMatterWhereAReadIsCut(f *testing.F) {
	f.Add([]byte("a\nbc\n\nd"), uint(3))
	f.Fuzz(func(t *testing.T, data []byte, cut uint) {
		cut %= uint(len(data) + 1)
		var whole, pieces Tail
		var want, got []string
		agenttest.Must(t, whole.scan(bytes.NewReader(data), into(&want)))
		agenttest.Must(t, pieces.scan(bytes.NewReader(data[:cut]), into(&got)))
		agenttest.Must(t, pieces.scan(bytes.NewReader(data[cut:]), into(&got)))
		if !slices.Equal(got, want) {
			t.Fatalf("%q in two reads, %q in one", got, want)
		}
	})
}
