package editor

import (
	"path/filepath"
	"slices"
	"strings"
)

type editor struct {
	// launcher is the editor's command on the PATH.
	launcher string
	// aliases are its executables and macOS bundles, in lower case.
	aliases []string
	style   style
}

// The order breaks ties: whoever runs a fork of VS Code usually has the original too.
var editors = []editor{
	{"cursor", nil, vsCode},
	{"windsurf", nil, vsCode},
	{"code-insiders", []string{"code - insiders", "visual studio code - insiders"}, vsCode},
	{"codium", []string{"vscodium"}, vsCode},
	{"code", []string{"visual studio code", "code-oss"}, vsCode},
	{"zed", []string{"zed-editor", "zeditor"}, colons},
	{"webstorm", []string{"webstorm64"}, jetBrains},
	{"phpstorm", []string{"phpstorm64"}, jetBrains},
	{"idea", []string{"idea64", "intellij idea", "intellij idea ce"}, jetBrains},
	{"pycharm", []string{"pycharm64"}, jetBrains},
	{"goland", []string{"goland64"}, jetBrains},
	{"rider", []string{"rider64"}, jetBrains},
	{"rubymine", []string{"rubymine64"}, jetBrains},
	{"subl", []string{"sublime_text", "sublime text"}, colons},
}

// indexOf finds the editor that a command or an executable's path belongs to, or gives -1.
func indexOf(path string) int {
	if bundle := bundleOf(path); bundle != "" {
		path = bundle
	}
	name := strings.ToLower(filepath.Base(path))
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return slices.IndexFunc(editors, func(e editor) bool { return e.launcher == name || slices.Contains(e.aliases, name) })
}

// bundleOf returns the outermost macOS application around path, or "".
func bundleOf(path string) string {
	if before, _, ok := strings.Cut(path, ".app/Contents/"); ok {
		return before + ".app"
	}
	return ""
}

// launchersFor lists what may hand a file to the running executable exe, best first.
func (e editor) launchersFor(exe string) []string {
	bundle := bundleOf(exe)
	if bundle == "" {
		return []string{e.launcher, exe}
	}
	// On macOS the launcher is on the PATH only after a step that many users skip.
	launchers := []string{e.launcher}
	for _, inside := range []string{
		"Resources/app/bin/" + e.launcher, "Resources/app/bin/code",
		"SharedSupport/bin/" + e.launcher, "MacOS/cli", "MacOS/" + e.launcher,
	} {
		launchers = append(launchers, bundle+"/Contents/"+inside)
	}
	return launchers
}
