package daemon

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"aponta/internal/agent/agents"
	"aponta/internal/disk"
	"aponta/internal/project"
)

const maxEnvFileBytes = 1 << 20

var (
	envFileName = regexp.MustCompile(`^\.env(\..+)?$`)
	// No tool loads these, and their values are often the usual ones.
	sampleFileName = regexp.MustCompile(`\.(example|sample|template|dist)$`)
	envAssignment  = regexp.MustCompile(
		`(?m)^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*(?:=|: )[ \t]*(?:"((?:\\"|[^"])*)"|'([^']*)'|` + "`([^`]*)`" + `|([^#\n]*))`)
	alwaysPassed = regexp.MustCompile(`^(HOME|USERPROFILE|PATH|APONTA_.*)$`)
)

// daemonEnvironment is ours, less an agent's marks and what came from the .env files of
// appDir, the working folder and the folders above them in the project.
//
// The daemon's children must not get the app's settings. Given its ANTHROPIC_API_KEY,
// `claude -p` would bill that key in place of the user's own login.
func daemonEnvironment(p *project.Project, appDir string) []string {
	var files []string
	for _, dir := range []string{appDir, project.Real(".")} {
		for ; project.Holds(p.Root, dir); dir = filepath.Dir(dir) {
			files = append(files, readEnvFiles(dir)...)
		}
	}
	return slices.DeleteFunc(withoutLoaded(os.Environ(), files), agents.MarksChild)
}

func readEnvFiles(dir string) (contents []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !envFileName.MatchString(entry.Name()) || sampleFileName.MatchString(entry.Name()) {
			continue
		}
		// A password manager may offer the file as a pipe, and reading that would ask the user.
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && disk.IsFile(path, info) && info.Size() <= maxEnvFileBytes {
			content, _ := os.ReadFile(path)
			contents = append(contents, string(content))
		}
	}
	return contents
}

// withoutLoaded drops the settings that came from one of the files. A loader sets all of
// a file's variables, and by default leaves alone one that is set already. So a setting
// stays if its file has a variable that env lacks, or if its value is not the file's.
func withoutLoaded(env, files []string) []string {
	values := map[string]string{}
	for _, setting := range env {
		name, value, _ := strings.Cut(setting, "=")
		values[variableKey(name)] = value
	}
	loaded := map[string]bool{}
	for _, file := range files {
		assigned := parseEnvFile(file)
		isUnset := func(name string) bool { return values[name] == "" && isLiteral(assigned[name]) }
		if slices.ContainsFunc(slices.Collect(maps.Keys(assigned)), isUnset) {
			continue
		}
		for name, written := range assigned {
			loaded[name] = loaded[name] || mayGive(name, written, values[name])
		}
	}
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return loaded[variableKey(name)] && !alwaysPassed.MatchString(variableKey(name))
	})
}

// mayGive reports whether a loader may have made value of what is written for a variable.
func mayGive(name, written, value string) bool {
	if isLiteral(written) {
		return value == written || value == strings.ReplaceAll(written, `\n`, "\n")
	}
	// KEY=${KEY} only passes on what the user has set.
	return !strings.Contains(written, "$"+name) && !strings.Contains(written, "${"+name)
}

// isLiteral is false for a value that a loader expands, decrypts or fetches.
func isLiteral(written string) bool {
	return !strings.Contains(written, "$") && !strings.HasPrefix(written, "encrypted:") && !strings.HasPrefix(written, "op://")
}

// parseEnvFile leaves out the variables that have no value.
func parseEnvFile(content string) map[string]string {
	content = strings.ReplaceAll(strings.TrimPrefix(content, "\uFEFF"), "\r\n", "\n")
	assigned := map[string]string{}
	for _, match := range envAssignment.FindAllStringSubmatch(content, -1) {
		assigned[variableKey(match[1])] = match[2] + match[3] + match[4] + strings.TrimSpace(match[5])
	}
	maps.DeleteFunc(assigned, func(_, value string) bool { return value == "" })
	return assigned
}

func variableKey(name string) string {
	if runtime.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}
