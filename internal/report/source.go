package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"strings"
	"unicode/utf16"

	"aponta/internal/project"
)

// source is one version of a text file.
type source struct {
	raw []byte
	// text has no BOM, and "\n" for every line ending.
	text  string
	lines []string
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func newSource(raw []byte) *source {
	text := lineEndings.Replace(strings.TrimPrefix(string(raw), "\uFEFF"))
	return &source{raw: raw, text: text, lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}
}

func (s *source) hash() string {
	sum := sha256.Sum256(s.raw)
	return hex.EncodeToString(sum[:])
}

// line returns the text of a line, counted from 1, or "" if there is none.
func (s *source) line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// from returns the rest of a line from a column in UTF-16 units.
func (s *source) from(line, column int) string {
	text, at := s.line(line), 1
	for offset, r := range text {
		if at == column {
			return text[offset:]
		}
		at += utf16.RuneLen(r)
	}
	return ""
}

var openingTag = regexp.MustCompile(`^<([\pL_$][\pL\pN\pM_$.:-]*)`)

// tagAt returns the name of the tag whose "<" is at the position, or "".
func (s *source) tagAt(line, column int) string {
	if match := openingTag.FindStringSubmatch(s.from(line, column)); match != nil {
		return clip(match[1], maxNameChars)
	}
	return ""
}

// block returns the line and those that belong to it, judged by indentation.
func (s *source) block(number int) []string {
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

var privateFile = regexp.MustCompile(`(?i)(?:^|/)(?:\.git|\.aponta|\.ssh|\.aws|\.gnupg|\.?secrets)/|(?:^|/)(?:` +
	`\.env[^/]*|[^/]*\.env|\.dev\.vars[^/]*|\.(?:npmrc|yarnrc\.yml|netrc|pypirc|htpasswd|pgpass|git-credentials)|` +
	`id_(?:rsa|dsa|ecdsa|ed25519)|[^/]*\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate)|` +
	`[^/]*(?:secrets?|credentials?|service[_-]?account|adminsdk)[^/]*\.(?:json|ya?ml|toml|ini|txt|properties))$`)

// quotable keeps files that hold secrets out of every search and message.
func quotable(name string) bool { return !privateFile.MatchString(name) }

func isSource(name string) bool { return project.IsSource(name) && quotable(name) }

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// shelf reads each file once, so that one message sees one version of it.
type shelf struct {
	project *project.Project
	allowed func(string) bool
	read    map[string]*source
}

func newShelf(p *project.Project, allowed func(string) bool) *shelf {
	return &shelf{project: p, allowed: allowed, read: map[string]*source{}}
}

// get returns nil for a file that is missing, not text or not allowed.
func (s *shelf) get(name string) *source {
	src, known := s.read[name]
	if !known {
		if raw, err := s.project.Read(name, s.allowed); err == nil && !isBinary(raw) {
			src = newSource(raw)
		}
		s.read[name] = src
	}
	return src
}

func isBinary(raw []byte) bool { return bytes.IndexByte(first(raw, 8000), 0) >= 0 }
