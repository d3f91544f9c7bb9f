package linked

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// In these configs, « and » enclose what must be inserted.
var configs = []string{
	`{«"plugin": ["./plugins/aponta/tui.js"]»}`,
	`{ "theme": "dark"«, "plugin": ["./plugins/aponta/tui.js"]» }`,
	`{"plugin": [«"./plugins/aponta/tui.js"»]}`,
	`{"plugin": ["a", ["b", {}]«, "./plugins/aponta/tui.js"»]}`,
	"{\n\t\"keybinds\": {\n\t\t\"a\": \"b\"\n\t}«,\n\t\"plugin\": [\"./plugins/aponta/tui.js\"]»\n}\n",
	"\uFEFF// ação\r\n{\r\n  \"plugin\": [ // mine\r\n    \"a\"«,» // first«\r\n    \"./plugins/aponta/tui.js\"»\r\n  ]\r\n} // end",
	"{\n  \"plugin\": [\n    \"a\",«\n    \"./plugins/aponta/tui.js\",»\n  ],\n}",
	"{\n  \"plugin\": [\n    // \"./plugins/aponta/tui.js\"«\n    \"./plugins/aponta/tui.js\"»\n  ]\n}",
	`{"plugin": [["plugins/aponta/tui.js", {"option": 1}]]}`,
}

func beforeAndAfter(config string) (before, after string) {
	for i, piece := range strings.Split(strings.ReplaceAll(config, "»", "«"), "«") {
		after += piece
		if i%2 == 0 {
			before += piece
		}
	}
	return before, after
}

func TestAConfigKeepsItsBytes(t *testing.T) {
	for _, config := range configs {
		before, want := beforeAndAfter(config)
		root := t.TempDir()
		write(t, filepath.Join(root, opencode.plugin.configs[0]), before)
		files, err := opencode.plugin.install(root, nil)
		if got := cmp.Or(string(files[opencode.plugin.configs[0]]), before); err != nil || got != want {
			t.Errorf("%q gave %q, %v", before, got, err)
		}
	}
}

func TestInstall(t *testing.T) {
	pluginPath := opencode.plugin.path
	const json, jsonc, listed = ".opencode/tui.json", ".opencode/tui.jsonc", `{"plugin":["./plugins/aponta/tui.js"]}`
	for name, c := range map[string]struct {
		present map[string]string
		want    []string
	}{
		"nothing yet":     {nil, []string{pluginPath, json}},
		"a jsonc":         {map[string]string{jsonc: "{}"}, []string{pluginPath, jsonc}},
		"an older plugin": {map[string]string{json: listed, pluginPath: "old\n"}, []string{pluginPath}},
		"current":         {map[string]string{json: "{}", jsonc: listed, pluginPath: "new\r\n"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			for path, content := range c.present {
				write(t, filepath.Join(root, path), content)
			}
			files, err := opencode.plugin.install(root, []byte("new\n"))
			if got := slices.Sorted(maps.Keys(files)); err != nil || !slices.Equal(got, c.want) {
				t.Fatalf("got %v, %v", got, err)
			}
			for path, content := range files {
				write(t, filepath.Join(root, path), string(content))
			}
			if again, err := opencode.plugin.install(root, []byte("new\n")); err != nil || len(again) != 0 {
				t.Fatalf("a second run gave %q, %v", again, err)
			}
		})
	}
}

func TestInstallRefusesABrokenConfig(t *testing.T) {
	for config, want := range map[string]string{"{\n\"plugin\": [}": "line 2", `[]`: "object", `{"plugin":"a"}`: "plugin"} {
		root := t.TempDir()
		write(t, filepath.Join(root, opencode.plugin.configs[0]), config)
		files, err := opencode.plugin.install(root, nil)
		if files != nil || err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "tui.json") {
			t.Errorf("%s gave %v, %v", config, files, err)
		}
	}
}

func TestInstallReplacesThePluginOfTheFirstRelease(t *testing.T) {
	const config, earlier = ".opencode/tui.jsonc", ".opencode/aponta.js"
	const before = "\uFEFF{\r\n  // ação\r\n  \"plugin\": [\"a\", \"./aponta.js\" /* ours */],\r\n}"
	for name, c := range map[string]struct {
		content, want string
		removed       bool
	}{
		"ours":           {"// " + ourMark, strings.Replace(before, "./aponta.js", "./plugins/aponta/tui.js", 1), true},
		"the user's own": {"// mine", strings.Replace(before, `" /* ours */`, `", /* ours */ "./plugins/aponta/tui.js"`, 1), false},
	} {
		root := t.TempDir()
		write(t, filepath.Join(root, config), before)
		write(t, filepath.Join(root, earlier), c.content)
		files, err := opencode.plugin.install(root, []byte("new\n"))
		left, named := files[earlier]
		if err != nil || string(files[config]) != c.want || named != c.removed || left != nil {
			t.Errorf("%s gave %q, %v", name, files, err)
		}
	}
}
