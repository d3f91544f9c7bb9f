package attribution

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	readers = strings.Fields(`cat head tail less ls tree pwd cd echo printf grep egrep rg ag wc cut tr nl stat file du diff
		cmp which type true false test [ sleep date basename dirname realpath jq find sed sort`)
	gitReaders = strings.Fields("status diff log show blame grep ls-files rev-parse")
	// writingFlags make a writer of a program in readers.
	writingFlags = map[string]*regexp.Regexp{
		"find": regexp.MustCompile(`^-(delete|exec|ok|fprint|fls)`),
		"sed":  regexp.MustCompile(`^(-[a-zA-Z]*i|--in-place)|(^|[/;0-9$])w `),
		"sort": regexp.MustCompile(`^(-[a-zA-Z]*o|--output)`),
		"tree": regexp.MustCompile(`^-o`),
		"git":  regexp.MustCompile(`^--output`),
	}
	inPlace    = regexp.MustCompile(`^(-[a-zA-Z0-9]*i|--in-place)`)
	checkWord  = regexp.MustCompile(`^(test|vitest|jest|playwright|tsc|typecheck|type-check|check|lint|eslint|build|dev|curl)(:|$)`)
	fixingWord = regexp.MustCompile(`^(--fix|--write|-u$|--update|install$|add$|i$)|:fix$`)
)

// onlyReads reports whether a command line plainly writes no file.
func onlyReads(line string) bool {
	calls := parseShell(line)
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(c call) bool { return !c.onlyReads() })
}

// onlyChecks reports whether a command line runs tests, a linter or a build, which seldom write source.
func onlyChecks(line string) bool {
	calls := parseShell(line)
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(c call) bool { return !c.onlyReads() && !c.checks() })
}

// commandWrites reports whether a command line names a file as one that it writes.
func commandWrites(line, file string) bool {
	for _, c := range parseShell(line) {
		if slices.ContainsFunc(c.targets(), func(word string) bool { return names(word, file) }) {
			return true
		}
	}
	return false
}

func (c call) program() string {
	if len(c.words) == 0 {
		return ""
	}
	return path.Base(c.words[0])
}

func (c call) onlyReads() bool {
	flags := writingFlags[c.program()]
	if c.opaque || len(c.outputs) > 0 || flags != nil && slices.ContainsFunc(c.words, flags.MatchString) {
		return false
	}
	if c.program() == "git" {
		return len(c.words) > 1 && slices.Contains(gitReaders, c.words[1])
	}
	return slices.Contains(readers, c.program())
}

func (c call) checks() bool {
	return len(c.outputs) == 0 && slices.ContainsFunc(c.words, checkWord.MatchString) && !slices.ContainsFunc(c.words, fixingWord.MatchString)
}

// targets leaves out formatters and linters, which often change nothing in a file that they name.
func (c call) targets() []string {
	var written []string
	switch c.program() {
	case "rm", "mv", "tee":
		written = c.words[1:]
	case "cp":
		written = c.words[len(c.words)-1:]
	case "sed", "perl":
		if slices.ContainsFunc(c.words, inPlace.MatchString) {
			written = c.words[1:]
		}
	case "git":
		if len(c.words) > 1 && slices.Contains([]string{"mv", "rm", "checkout", "restore"}, c.words[1]) {
			written = c.words[2:]
		}
	}
	return slices.Concat(written, c.outputs)
}

// names compares the ends of the paths, since the line may have changed folder.
func names(word, file string) bool {
	word = "/" + path.Clean(word)
	file = "/" + file
	return strings.HasSuffix(word, file) || strings.HasSuffix(file, word)
}
