// Package command finds the real executable behind a name on the PATH.
//
// Package managers put shims there. On Windows a shim is a batch file, and
// cmd.exe would expand %VAR%, act on & and cut the line at 8,191 characters,
// so a shim is read and its target is run in its place.
package command

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"aponta/internal/disk"
	"aponta/internal/text"
)

const (
	maxShimBytes = 16 << 10
	// maxShimDepth stops shims that name each other.
	maxShimDepth = 4
)

var (
	// A shim hands all of its arguments to a file named from its own folder.
	shellTarget = regexp.MustCompile(`"\$basedir/([^"$]+)"\s+"\$@"`)
	batchTarget = regexp.MustCompile(`(?i)"%(?:~dp0|dp0%)([^"%]+)"\s+%\*`)
	// VS Code and its forks run a script inside the editor's own executable,
	// which takes the same arguments when started directly.
	electronTarget = regexp.MustCompile(`(?is)ELECTRON_RUN_AS_NODE=1.*?"%~dp0([^"%]+\.exe)"`)
	nodeShebang    = regexp.MustCompile(`^#![^\n]*[ /]node\r?\n`)
)

// Find returns the start of a command line that runs name, which is a path or
// a name on the PATH. The first element is never a batch file.
func Find(name string) (argv []string, err error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, text.T("command.notFound", name)
	}
	return resolve(path)
}

func resolve(path string) ([]string, error) {
	for range maxShimDepth {
		// The link itself is what runs if it leads to no shim: snap, volta and
		// mise choose a program by the name that they were called by.
		file, err := disk.Real(path)
		if err != nil {
			return nil, text.T("command.broken", path)
		}
		head := readHead(file)
		if nodeShebang.Match(head) {
			return throughNode(file)
		}
		target := shimTarget(file, head)
		if target == "" && needsShell(file) {
			break
		}
		if target == "" {
			return []string{path}, nil
		}
		path = filepath.Join(filepath.Dir(file), filepath.FromSlash(strings.ReplaceAll(target, `\`, "/")))
	}
	return nil, text.T("command.unknownShim", path)
}

// readHead gives nothing for a file that may be run but not read.
func readHead(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, maxShimBytes))
	return head
}

func shimTarget(path string, head []byte) string {
	var patterns []*regexp.Regexp
	switch {
	case isBatch(path):
		patterns = []*regexp.Regexp{electronTarget, batchTarget}
	case bytes.HasPrefix(head, []byte("#!")):
		patterns = []*regexp.Regexp{shellTarget}
	}
	for _, pattern := range patterns {
		if match := pattern.FindSubmatch(head); match != nil {
			return string(match[1])
		}
	}
	return ""
}

func isBatch(path string) bool { return hasExtension(path, ".cmd") || hasExtension(path, ".bat") }

func needsShell(path string) bool {
	return isBatch(path) || runtime.GOOS == "windows" && !hasExtension(path, ".exe") && !hasExtension(path, ".com")
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func throughNode(script string) ([]string, error) {
	if binary := vendoredCodex(script); binary != "" {
		return []string{binary}, nil
	}
	node, err := exec.LookPath("node" + exeSuffix())
	if err != nil || needsShell(node) {
		return nil, text.T("command.noNode", script)
	}
	return []string{node, script}, nil
}

func exeSuffix() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}
