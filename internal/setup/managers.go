package setup

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	folderOptions  = "--prefix -C --dir --cwd"
	packageOptions = "--workspace --filter -F"
)

// managerCall is a package manager's command line.
type managerCall struct {
	options options
	// words are a script's or a program's name, and its arguments.
	words []string
	// isProgram says that the name is no script's.
	isProgram bool
}

// manager follows `npm run`, `pnpm --filter`, `yarn workspace` and their kin.
func (r *scriptReader) manager(dir, name string, args []string) {
	parsed := parseManagerCall(name, args)
	if len(parsed.words) == 0 {
		return
	}
	for _, folder := range r.foldersOf(dir, parsed.options) {
		if parsed.isProgram || !r.script(folder, parsed.words[0], withoutDashes(parsed.words[1:])) {
			r.run(folder, parsed.words)
		}
	}
}

func parseManagerCall(name string, args []string) managerCall {
	valued := folderOptions + " " + packageOptions
	given := options{}
	words := given.takeLeading(args, valued)
	if name == "npm" {
		// npm takes its own options from anywhere, and its -w names a package.
		var passedOn []string
		given, words, passedOn = splitArguments(args, valued+" -w")
		given["--workspace"] = given.all("--workspace", "-w")
		words = append(words, passedOn...)
	}
	if len(words) > 2 && words[0] == "workspace" {
		given["--workspace"] = words[1:2]
		words = words[2:]
	}
	isProgram := len(words) > 0 && listed("exec x dlx", words[0])
	if isProgram || len(words) > 0 && listed("run run-script", words[0]) {
		words = withoutDashes(given.takeLeading(words[1:], valued))
	}
	return managerCall{given, words, isProgram}
}

// foldersOf returns where a manager runs its command. For every package at once it returns none: their own scripts tell more.
func (r *scriptReader) foldersOf(dir string, given options) []string {
	for _, folder := range given.all(strings.Fields(folderOptions)...) {
		dir = resolve(dir, folder)
	}
	selectors := given.all(strings.Fields(packageOptions)...)
	if len(selectors) == 0 && len(given.all("-r", "--recursive", "--workspaces", "-ws")) == 0 {
		return []string{dir}
	}
	return slices.DeleteFunc(slices.Clone(r.packages), func(folder string) bool {
		return !slices.ContainsFunc(selectors, func(selector string) bool { return selects(selector, dir, folder) })
	})
}

// selects reports whether a selector names the package in folder: by its name, with or without its scope, or by its path.
func selects(selector, dir, folder string) bool {
	selector = strings.TrimSuffix(selector, "...")
	name := readManifest(folder).Name
	relative, _ := filepath.Rel(dir, folder)
	return slices.ContainsFunc([]string{name, path.Base(name), filepath.ToSlash(relative)}, func(candidate string) bool {
		matches, _ := path.Match(path.Clean(selector), candidate)
		return matches
	})
}
