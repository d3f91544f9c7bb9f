package tailwind

import (
	"path"
	"regexp"
	"strings"

	"aponta/internal/source"
)

var (
	importsTailwind4 = regexp.MustCompile(`(?m)^\s*@import\s+(?:url\()?["']tailwindcss(?:/(?:index|utilities)\.css)?["']|["']tailwindcss/utilities["']\s+layer`)
	configName       = regexp.MustCompile(`^tailwind\.config\.[cm]?[jt]s$`)
)

// Entry returns which of a project's files sets up Tailwind for the file near, or "" if none does.
// A stylesheet comes first, since Tailwind 4 reads a config file only where a stylesheet names it.
func Entry(files *source.Files, names []string, near string) string {
	var sheets, configs []string
	for _, name := range names {
		switch {
		case source.IsNonAppFile(name):
		case configName.MatchString(path.Base(name)) && files.Get(name) != nil:
			configs = append(configs, name)
		case source.Extension(name) == ".css" && files.Get(name) != nil && importsTailwind4.MatchString(files.Get(name).Text):
			sheets = append(sheets, name)
		}
	}
	nearest := ""
	for _, name := range append(sheets, configs...) {
		if nearest == "" || nearness(files, name, near) > nearness(files, nearest, near) {
			nearest = name
		}
	}
	return nearest
}

// nearness goes by packages, as an app's stylesheet may be in any of its folders.
func nearness(files *source.Files, name, near string) int {
	folder := files.PackageOf(name) + "/"
	if folder == "./" || strings.HasPrefix(near, folder) {
		return len(folder)
	}
	return 0
}
