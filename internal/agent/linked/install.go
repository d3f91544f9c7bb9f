package linked

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"aponta/internal/jsonc"
	"aponta/internal/text"
)

// ourMark is in the first lines of every plugin that any release has written.
const ourMark = "Written by `aponta init`."

// layout says where an agent's plugin goes. Paths are from the project's root, with forward slashes.
type layout struct {
	// bundle is the plugin's file in the package's dist folder.
	bundle string
	path   string
	// earlierPath is where release 0.1.0 put it, if anywhere.
	earlierPath string
	// configs are the files, all in one folder, of which one must list the plugin. With none, the agent finds it by itself.
	configs []string
}

// install is an agent.Plugin's Install.
func (l layout) install(root string, plugin []byte) (map[string][]byte, error) {
	files := map[string][]byte{}
	installed, _, err := readIfThere(root, l.path)
	if err != nil {
		return nil, err
	}
	// A checkout on Windows may have changed the line endings.
	if !bytes.Equal(bytes.ReplaceAll(installed, []byte("\r\n"), []byte("\n")), plugin) {
		files[l.path] = plugin
	}
	if l.hasEarlier(root) {
		files[l.earlierPath] = nil
	}
	if len(l.configs) == 0 {
		return files, nil
	}
	if err := l.list(root, files); err != nil {
		return nil, err
	}
	return files, nil
}

// hasEarlier is false for a file of that name that is not ours.
func (l layout) hasEarlier(root string) bool {
	if l.earlierPath == "" {
		return false
	}
	data, _, _ := readIfThere(root, l.earlierPath)
	return bytes.Contains(data, []byte(ourMark))
}

// list adds to files the configs that must change for the agent to load the plugin, and not the earlier one.
func (l layout) list(root string, files map[string][]byte) error {
	entry := strconv.Quote("./" + strings.TrimPrefix(l.path, path.Dir(l.configs[0])+"/"))
	target := l.configs[0]
	extended := []byte("{\n  \"plugin\": [" + entry + "]\n}\n")
	listed := false
	for _, config := range l.configs {
		data, exists, err := readIfThere(root, config)
		if err != nil {
			return err
		}
		if !exists {
			continue
		}
		current := data
		if l.earlierPath != "" && (l.hasEarlier(root) || !isThere(root, l.earlierPath)) {
			current = jsonc.ReplaceElements(data, "plugin", entry, l.names(l.earlierPath))
		}
		if !bytes.Equal(current, data) {
			files[config] = current
		}
		extended, err = jsonc.AddElement(current, "plugin", entry, l.names(l.path))
		if err != nil {
			return text.T("linked.badConfig", config, err)
		}
		target = config
		listed = listed || bytes.Equal(extended, current)
	}
	if !listed {
		files[target] = extended
	}
	return nil
}

// names returns a test for a config's entry of a file. It also knows the form with options, ["./file.js", {…}].
func (l layout) names(file string) func(hujson.Value) bool {
	return func(entry hujson.Value) bool {
		if pair, ok := entry.Value.(*hujson.Array); ok && len(pair.Elements) > 0 {
			entry = pair.Elements[0]
		}
		return path.Join(path.Dir(l.configs[0]), jsonc.StringOf(entry)) == file
	}
}

func readIfThere(root, name string) (data []byte, exists bool, err error) {
	data, err = os.ReadFile(filepath.Join(root, filepath.FromSlash(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, true, err
}

func isThere(root, name string) bool {
	_, exists, _ := readIfThere(root, name)
	return exists
}

// installedAt is when a file was written in dir or above it, or zero.
func installedAt(dir, name string) time.Time {
	for ; name != ""; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return info.ModTime()
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return time.Time{}
}
