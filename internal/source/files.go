package source

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"aponta/internal/project"
)

var privateFile = regexp.MustCompile(`(?i)(?:^|/)(?:\.git|\.aponta|\.ssh|\.aws|\.gnupg|\.?secrets)/|(?:^|/)(?:` +
	`\.env[^/]*|[^/]*\.env|\.dev\.vars[^/]*|\.(?:npmrc|yarnrc\.yml|netrc|pypirc|htpasswd|pgpass|git-credentials)|` +
	`id_(?:rsa|dsa|ecdsa|ed25519)|[^/]*\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate)|` +
	`[^/]*(?:secrets?|credentials?|service[_-]?account|adminsdk)[^/]*\.(?:json|ya?ml|toml|ini|txt|properties))$`)

// Quotable keeps files that hold secrets out of every search and message.
func Quotable(name string) bool { return !privateFile.MatchString(name) }

func isSource(name string) bool { return project.IsSource(name) && Quotable(name) }

// Extension returns the ending of a file's name, with its dot, in lower case.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Files reads each file once, so that one message sees one version of it.
type Files struct {
	project *project.Project
	allowed func(string) bool
	read    map[string]*File
}

// NewFiles returns a reader of the project's files whose names are allowed.
func NewFiles(p *project.Project, allowed func(string) bool) *Files {
	return &Files{project: p, allowed: allowed, read: map[string]*File{}}
}

// Get returns nil for a file that is missing, not text or not allowed.
func (f *Files) Get(name string) *File {
	file, known := f.read[name]
	if known {
		return file
	}
	raw, err := f.project.Read(name, f.allowed)
	if err == nil && !isBinary(raw) {
		file = NewFile(raw)
	}
	f.read[name] = file
	return file
}

func isBinary(raw []byte) bool { return bytes.IndexByte(raw[:min(len(raw), 8000)], 0) >= 0 }
