package command

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"aponta/internal/disk"
)

// vendoredCodex returns the native binary that Codex's Node launcher would
// start, or "" for any other script. Skipping the launcher saves Node's start-up.
func vendoredCodex(script string) string {
	if !strings.HasSuffix(filepath.ToSlash(script), "/@openai/codex/bin/codex.js") {
		return ""
	}
	platformPackage, binary := codexLayout()
	own := filepath.Dir(filepath.Dir(script))
	// Node's own search: a global install nests the package, a local one hoists it.
	for dir := own; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, "node_modules", platformPackage, binary); isFile(path) {
			return path
		}
	}
	if path := filepath.Join(own, binary); isFile(path) {
		return path
	}
	return ""
}

// codexLayout names this platform's package and the binary inside it.
func codexLayout() (platformPackage, binary string) {
	systems := map[string][2]string{
		"linux":   {"linux", "unknown-linux-musl"},
		"darwin":  {"darwin", "apple-darwin"},
		"windows": {"win32", "pc-windows-msvc"},
	}
	processors := map[string][2]string{"amd64": {"x64", "x86_64"}, "arm64": {"arm64", "aarch64"}}
	system, processor := systems[runtime.GOOS], processors[runtime.GOARCH]
	return "@openai/codex-" + system[0] + "-" + processor[0],
		"vendor/" + processor[1] + "-" + system[1] + "/bin/codex" + exeSuffix()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && disk.IsFile(path, info)
}
