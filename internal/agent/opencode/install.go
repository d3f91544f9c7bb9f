package opencode

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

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

	target, changed := configPaths[0], []byte("{\n  \"plugin\": ["+pluginEntry+"]\n}\n")
	for _, config := range configPaths {
		data, exists, err := readIfThere(root, config)
		if err != nil {
			return nil, err
		}
		if !exists {
			continue
		}
		if changed, err = withPlugin(data); err != nil {
			return nil, text.T("opencode.badConfig", config, err)
		}
		if target = config; bytes.Equal(changed, data) {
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

// withPlugin lists the plugin in a config, only ever inserting bytes.
func withPlugin(config []byte) ([]byte, error) {
	body := bytes.TrimPrefix(config, []byte("\uFEFF"))
	mark := config[:len(config)-len(body)]
	// A last line that is a comment parses only with its line ending.
	padded := slices.Concat(body, newline(body))
	if _, err := hujson.Parse(slices.Concat(padded, []byte("{}"))); err == nil {
		// There are only comments, if anything.
		if len(body) > 0 && !bytes.HasSuffix(body, []byte("\n")) {
			body = padded
		}
		return slices.Concat(mark, body, []byte(`{ "plugin": [`+pluginEntry+`] }`), newline(body)), nil
	}
	top, err := hujson.Parse(padded)
	if err != nil {
		return nil, err
	}
	object, ok := top.Value.(*hujson.Object)
	if !ok {
		return nil, text.T("opencode.notObject")
	}
	var last, list *hujson.Value
	for i, member := range object.Members {
		if last = &object.Members[i].Value; stringOf(member.Name) == "plugin" {
			list = last
		}
	}
	if list == nil {
		return slices.Concat(mark, appendTo(body, top, last, `"plugin": [`+pluginEntry+`]`)), nil
	}
	array, ok := list.Value.(*hujson.Array)
	if !ok {
		return nil, text.T("opencode.notList")
	}
	if slices.ContainsFunc(array.Elements, isOurs) {
		return config, nil
	}
	if last = nil; len(array.Elements) > 0 {
		last = &array.Elements[len(array.Elements)-1]
	}
	return slices.Concat(mark, appendTo(body, *list, last, pluginEntry)), nil
}

func stringOf(value hujson.Value) string {
	if literal, ok := value.Value.(hujson.Literal); ok && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

// isOurs also knows the form with options, ["./aponta.js", {…}].
func isOurs(entry hujson.Value) bool {
	if pair, ok := entry.Value.(*hujson.Array); ok && len(pair.Elements) > 0 {
		entry = pair.Elements[0]
	}
	return path.Join(path.Dir(pluginPath), stringOf(entry)) == pluginPath
}

func newline(source []byte) []byte {
	if bytes.Contains(source, []byte("\r\n")) {
		return []byte("\r\n")
	}
	return []byte("\n")
}

// appendTo adds an entry to an object or array, after last and its comments,
// and laid out like it.
func appendTo(source []byte, container hujson.Value, last *hujson.Value, entry string) []byte {
	end := len(bytes.TrimRight(source[:container.EndOffset-1], " \t\r\n"))
	var gap []byte
	switch multiline := bytes.Contains(source[container.StartOffset:container.EndOffset], []byte("\n")); {
	case multiline && last != nil:
		gap = slices.Concat(newline(source), indentAt(source, last.StartOffset))
	case multiline:
		gap = slices.Concat(newline(source), indentAt(source, container.StartOffset), []byte("  "))
	case last != nil:
		gap = []byte(" ")
	}
	switch {
	case last == nil:
		return slices.Concat(source[:end], gap, []byte(entry), source[end:])
	case last.AfterExtra != nil: // This is how hujson marks a trailing comma.
		return slices.Concat(source[:end], gap, []byte(entry+","), source[end:])
	}
	return slices.Concat(source[:last.EndOffset], []byte(","), source[last.EndOffset:end], gap, []byte(entry), source[end:])
}

func indentAt(source []byte, offset int) []byte {
	line := source[bytes.LastIndexByte(source[:offset], '\n')+1:]
	return line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
}
