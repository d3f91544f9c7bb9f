// Package source reads the project's files as text. It checks a selection's
// places against them at the pick, and maps those places through later changes.
package source

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf16"

	"aponta/internal/redact"
	"aponta/internal/request"
)

// File is one version of a text file.
type File struct {
	// Raw is the file as it is on disk. Byte offsets count in it.
	Raw string
	// Text has no BOM, and "\n" for every line ending.
	Text  string
	lines []string
	// These are worked out when they are first needed.
	lineStarts []int
	hash       string
}

const bom = "\uFEFF"

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewFile splits a file's bytes into lines.
func NewFile(content []byte) *File {
	raw := string(content)
	text := strings.TrimPrefix(raw, bom)
	if strings.Contains(text, "\r") {
		text = lineEndings.Replace(text)
	}
	return &File{Raw: raw, Text: text, lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}
}

// Hash names this version of the file, as the store does.
func (s *File) Hash() string {
	if s.hash == "" {
		s.hash = request.Hash([]byte(s.Raw))
	}
	return s.hash
}

// Line returns the text of a line, counted from 1, or "" if there is none.
func (s *File) Line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// from returns the rest of a line from a column in UTF-16 units.
func (s *File) from(line, column int) string {
	text, at := s.Line(line), 1
	for offset, r := range text {
		if at == column {
			return text[offset:]
		}
		at += utf16.RuneLen(r)
	}
	return ""
}

// Offset returns the offset in Raw of a line and a column, or -1 if nothing stands there.
func (s *File) Offset(line, column int) int {
	rest := s.from(line, column)
	if rest == "" {
		return -1
	}
	return s.starts()[line-1] + len(s.Line(line)) - len(rest)
}

// LineAt returns the number of the line that holds an offset in Raw.
func (s *File) LineAt(offset int) int { return max(1, sort.SearchInts(s.starts(), offset+1)) }

// starts returns the offset in Raw of each line.
func (s *File) starts() []int {
	if s.lineStarts != nil {
		return s.lineStarts
	}
	at := len(s.Raw) - len(strings.TrimPrefix(s.Raw, bom))
	for _, line := range s.lines {
		s.lineStarts = append(s.lineStarts, at)
		at += len(line)
		if strings.HasPrefix(s.Raw[at:], "\r\n") {
			at++
		}
		at++
	}
	return s.lineStarts
}

var openingTag = regexp.MustCompile(`^<([\pL_$][\pL\pN\pM_$.:-]*)`)

// tagAt returns the name of the tag whose "<" is at the position, or "".
func (s *File) tagAt(line, column int) string {
	if match := openingTag.FindStringSubmatch(s.from(line, column)); match != nil {
		return redact.Clip(match[1], redact.MaxNameChars)
	}
	return ""
}

// Block returns the line and those that belong to it, judged by indentation.
func (s *File) Block(number int) []string {
	const longest = 400
	start := number - 1
	depth := indent(s.lines[start])
	end := start + 1
	for ; end < min(len(s.lines), start+longest); end++ {
		line := strings.TrimSpace(s.lines[end])
		if line == "" || indent(s.lines[end]) > depth || line == ">" {
			continue
		}
		if indent(s.lines[end]) == depth && (strings.HasPrefix(line, "</") || strings.HasPrefix(line, "/>")) {
			end++
		}
		break
	}
	for strings.TrimSpace(s.lines[end-1]) == "" && end-1 > start {
		end--
	}
	return s.lines[start:end]
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func units(s string) int { return len(utf16.Encode([]rune(s))) }
