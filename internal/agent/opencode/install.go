package opencode

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/tailscale/hujson"

	"aponta/internal/jsonc"
	"aponta/internal/text"
)

const (
	pluginPath = ".opencode/aponta.js"
	// pluginEntry is how a config in the same folder lists the plugin.
	pluginEntry = `"./aponta.js"`
)

// opencode reads both configs, and loads only the plugins that they list.
var configPaths = []string{".opencode/tui.json", ".opencode/tui.jsonc"}

// Install returns the files that must change to install the plugin in the
// project, by their paths from root, with forward slashes. It writes nothing,
// and returns none if the plugin is installed and current.
func Install(root string, plugin []byte) (map[string][]byte, error) {
	files := map[string][]byte{}
	installed, _, err := readIfThere(root, pluginPath)
	if err != nil {
		return nil, err
	}
	// A checkout on Windows may have changed the line endings.
	if !bytes.Equal(bytes.ReplaceAll(installed, []byte("\r\n"), []byte("\n")), plugin) {
		files[pluginPath] = plugin
	}

	target := configPaths[0]
	changed := []byte("{\n  \"plugin\": [" + pluginEntry + "]\n}\n")
	for _, config := range configPaths {
		data, exists, err := readIfThere(root, config)
		if err != nil {
			return nil, err
		}
		if !exists {
			continue
		}
		changed, err = jsonc.AddElement(data, "plugin", pluginEntry, isOurs)
		if err != nil {
			return nil, text.T("opencode.badConfig", config, err)
		}
		target = config
		if bytes.Equal(changed, data) {
			return files, nil
		}
	}
	files[target] = changed
	return files, nil
}

func readIfThere(root, name string) (data []byte, exists bool, err error) {
	data, err = os.ReadFile(filepath.Join(root, filepath.FromSlash(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, true, err
}

// isOurs also knows the form with options, ["./aponta.js", {…}].
func isOurs(entry hujson.Value) bool {
	if pair, ok := entry.Value.(*hujson.Array); ok && len(pair.Elements) > 0 {
		entry = pair.Elements[0]
	}
	return path.Join(path.Dir(pluginPath), jsonc.StringOf(entry)) == pluginPath
}
