package source

import (
	"bytes"
	"os"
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

var nonAppFile = regexp.MustCompile(`(?i)(?:^|/)(?:node_modules|vendor|__tests__|__snapshots__|e2e|cypress)/|` +
	`[._](?:test|spec|stories|cy|min|d)\.\w+$|(?:^|/)(?:package|package-lock|pnpm-lock|readme|changelog)\.\w+$`)

// IsNonAppFile reports whether a file is a test, a dependency, a build's output or
// a package's own description: its text is a copy of the app's, or is never shown.
func IsNonAppFile(name string) bool { return nonAppFile.MatchString(name) }

// Nearness ranks a file by the most folders that it shares with one of others.
func Nearness(name string, others []string) (most int) {
	for _, other := range others {
		shared := 0
		for shared < min(len(name), len(other)) && name[shared] == other[shared] {
			shared++
		}
		most = max(most, strings.Count(name[:shared], "/"))
	}
	return most
}

// Files reads each file once, so that one message sees one version of it.
type Files struct {
	project *project.Project
	allowed func(string) bool
	read    map[string]*File
	// packages maps a folder to its package's.
	packages map[string]string
}

// NewFiles returns a reader of the project's files whose names are allowed.
func NewFiles(p *project.Project, allowed func(string) bool) *Files {
	return &Files{project: p, allowed: allowed, read: map[string]*File{}, packages: map[string]string{}}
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

// PackageOf returns the nearest folder above a file that has a package.json, or ".".
func (f *Files) PackageOf(name string) string {
	dir := path.Dir(name)
	if f.packages[dir] == "" {
		f.packages[dir] = dir
		_, err := os.Stat(f.project.Abs(path.Join(dir, "package.json")))
		if err != nil && dir != path.Dir(dir) {
			f.packages[dir] = f.PackageOf(dir)
		}
	}
	return f.packages[dir]
}

// Pin returns the hash of each named file that can be read, and the text for each hash.
func (f *Files) Pin(names []string) (hashes map[string]string, blobs map[string][]byte) {
	hashes, blobs = map[string]string{}, map[string][]byte{}
	for _, name := range names {
		if file := f.Get(name); file != nil && hashes[name] == "" {
			hashes[name] = file.Hash()
			blobs[hashes[name]] = []byte(file.Raw)
		}
	}
	return hashes, blobs
}

func isBinary(raw []byte) bool { return bytes.IndexByte(raw[:min(len(raw), 8000)], 0) >= 0 }
