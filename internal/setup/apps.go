package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/project"
)

// app is a package with a dev server that we have a plugin for.
type app struct {
	dir       string
	framework framework
	// config is absolute, and does not exist if the app runs without one.
	config string
}

type manifest struct {
	Version         string
	Scripts         map[string]string
	Dependencies    map[string]string
	DevDependencies map[string]string
}

// readManifest gives an empty manifest for one that is missing or unreadable.
func readManifest(dir string) (found manifest) {
	data, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &found)
	return found
}

func (m manifest) devScript() string {
	return cmp.Or(m.Scripts["dev"], m.Scripts["start"], m.Scripts["serve"])
}

func (m manifest) dependsOn(name string) bool {
	return m.Dependencies[name] != "" || m.DevDependencies[name] != ""
}

// findApps returns the app that dir is in or, from a workspace's root, those below it.
func findApps(p *project.Project, dir string) ([]app, error) {
	if !project.Holds(p.Root, dir) {
		dir = p.Root
	}
	nearest := cmp.Or(findUp(dir, "package.json"), dir)
	if !project.Holds(p.Root, nearest) {
		nearest = dir
	}
	own, isApp := appIn(nearest)
	if isApp && startsIt(readManifest(nearest).devScript(), own.framework) {
		return []app{own}, nil
	}
	files, err := p.Files()
	var apps []app
	for _, file := range files {
		inner := p.Abs(path.Dir(file))
		if path.Base(file) != "package.json" || inner == nearest || !project.Holds(nearest, inner) {
			continue
		}
		// A library has a bundler's config too, but nothing to serve.
		if found, ok := appIn(inner); ok && readManifest(inner).devScript() != "" {
			apps = append(apps, found)
		}
	}
	// A config at the root of other apps is there for tools, unless it has a page.
	if isApp && (len(apps) == 0 || exists(filepath.Join(nearest, "index.html"))) {
		apps = append([]app{own}, apps...)
	}
	return apps, err
}

var (
	scriptWords = regexp.MustCompile(`[\w.]+`)
	configFlag  = regexp.MustCompile(`\s(?:--config|-c)[ =]\s*(?:"([^"]+)"|'([^']+)'|(\S+))`)
)

func startsIt(script string, f framework) bool {
	return slices.Contains(scriptWords.FindAllString(script, -1), f.command)
}

// appIn goes by the dev script first: a config alone may be there for the tests.
func appIn(dir string) (app, bool) {
	found := readManifest(dir)
	for _, f := range frameworks {
		if !startsIt(found.devScript(), f) {
			continue
		}
		_, arguments, _ := strings.Cut(found.devScript(), f.command)
		if config := cmp.Or(namedConfig(dir, arguments), usualConfig(dir, f)); config != "" {
			return app{dir, f, config}, true
		}
		if f.optional && !configFlag.MatchString(arguments) && runsHere(found.devScript(), f) {
			return app{dir, f, filepath.Join(dir, f.configs[0]+".mjs")}, true
		}
	}
	for _, f := range frameworks {
		if config := usualConfig(dir, f); config != "" {
			return app{dir, f, config}, true
		}
	}
	return app{}, false
}

// runsHere is false for `vite web`, which looks for its config in another folder.
func runsHere(script string, f framework) bool {
	return regexp.MustCompile(`\b` + f.command + `( dev| serve)?\s*($|-|&|"|')`).MatchString(script)
}

func namedConfig(dir, arguments string) string {
	match := configFlag.FindStringSubmatch(arguments)
	if match == nil {
		return ""
	}
	config := filepath.Join(dir, filepath.FromSlash(cmp.Or(match[1:]...)))
	if !exists(config) || !slices.Contains(configExtensions, filepath.Ext(config)) {
		return ""
	}
	return config
}

func usualConfig(dir string, f framework) string {
	for _, name := range f.configs {
		for _, extension := range configExtensions {
			if config := filepath.Join(dir, name+extension); exists(config) {
				return config
			}
		}
	}
	return ""
}

var packageFolder = filepath.Join("node_modules", "aponta")

// installedFor returns the copy of aponta that code in dir imports, or "".
func installedFor(dir string) string {
	if holder := findUp(dir, filepath.Join(packageFolder, "package.json")); holder != "" {
		return filepath.Join(holder, packageFolder)
	}
	return ""
}

// canImport does not count a copy that a workspace hoisted for another of its
// packages: that one is gone when this app is installed alone.
func (a app) canImport() bool {
	holder := findUp(a.dir, filepath.Join(packageFolder, "package.json"))
	if readManifest(a.dir).dependsOn("aponta") {
		// Yarn's Plug'n'Play has no node_modules.
		return holder != "" || findUp(a.dir, ".pnp.cjs") != ""
	}
	return holder == a.dir || (holder != "" && readManifest(holder).dependsOn("aponta"))
}

// splitByInstalled separates the apps that can import aponta from the rest. In a workspace,
// installing it is how the user chooses among them.
func splitByInstalled(apps []app) (ready, rest []app) {
	for _, a := range apps {
		if a.canImport() {
			ready = append(ready, a)
		} else {
			rest = append(rest, a)
		}
	}
	return ready, rest
}

// installCommand names a tarball: the registry's package of our name is not ours.
func installCommand(dir string) string {
	const what = " -D /path/to/aponta.tgz"
	for _, manager := range []struct{ lockfile, command string }{
		{"pnpm-lock.yaml", "pnpm add"}, {"yarn.lock", "yarn add"}, {"bun.lock", "bun add"}, {"bun.lockb", "bun add"},
	} {
		if findUp(dir, manager.lockfile) != "" {
			return manager.command + what
		}
	}
	return "npm install" + what
}

// findUp returns the nearest folder that holds name, from dir upwards, or "".
func findUp(dir, name string) string {
	for !exists(filepath.Join(dir, name)) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
