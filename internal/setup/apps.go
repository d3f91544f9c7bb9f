package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"

	"aponta/internal/project"
)

// app is a dev server that we have a plugin for.
type app struct {
	// dir is its package, and root the folder that the server takes as its own.
	dir, root string
	framework framework
	// config is absolute, and does not exist if the app runs without one. It is empty if the script does not show it.
	config string
	// guessed says that only the config's name points to it, and no script.
	guessed bool
	// started says that the dev script of the folder that the user is in starts it.
	started  bool
	versions versions
}

func (a app) isSame(other app) bool {
	return a.dir == other.dir && a.config == other.config && a.framework.name == other.framework.name
}

func distinct(apps []app) []app {
	var kept []app
	for _, a := range apps {
		if !slices.ContainsFunc(kept, a.isSame) {
			kept = append(kept, a)
		}
	}
	return kept
}

type manifest struct {
	Name            string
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

// devScripts returns the names of the scripts that may start the dev server, the likeliest first.
func (m manifest) devScripts() []string {
	return slices.DeleteFunc([]string{"dev", "start", "serve"}, func(name string) bool { return m.Scripts[name] == "" })
}

func (m manifest) dependsOn(name string) bool {
	return m.Dependencies[name] != "" || m.DevDependencies[name] != ""
}

// findApps returns the apps of the package that dir is in and, from a workspace's root, those below it.
func findApps(p *project.Project, dir string) ([]app, error) {
	if !project.Holds(p.Root, dir) {
		dir = p.Root
	}
	nearest := cmp.Or(findUp(dir, "package.json"), dir)
	if !project.Holds(p.Root, nearest) {
		nearest = dir
	}
	packages, err := packagesOf(p)
	own := appsIn(nearest, packages)
	for i := range own {
		own[i].started = !own[i].guessed
	}
	if len(own) > 0 && !slices.ContainsFunc(own, func(a app) bool { return a.guessed || a.dir != nearest }) {
		return own, nil
	}
	var below []app
	for _, inner := range packages {
		// A library has a bundler's config too, but nothing to serve.
		if inner != nearest && project.Holds(nearest, inner) && len(readManifest(inner).devScripts()) > 0 {
			below = append(below, appsIn(inner, packages)...)
		}
	}
	// A config at the root of other apps is there for tools, unless it has a page.
	if len(below) > 0 && !exists(filepath.Join(nearest, "index.html")) {
		own = slices.DeleteFunc(own, func(a app) bool { return a.guessed })
	}
	return distinct(append(own, below...)), err
}

func packagesOf(p *project.Project) ([]string, error) {
	files, err := p.Files()
	var folders []string
	for _, file := range files {
		if path.Base(file) == "package.json" {
			folders = append(folders, p.Abs(path.Dir(file)))
		}
	}
	return folders, err
}

// appsIn goes by the first dev script that serves. A config's name counts only if the likeliest script names no
// bundler, as `node server.js` does not.
func appsIn(dir string, packages []string) []app {
	mayGuess := true
	for i, name := range readManifest(dir).devScripts() {
		reader := scriptReader{packages: packages}
		reader.script(dir, name, nil)
		apps, known := appsStartedBy(reader.calls)
		if len(apps) > 0 {
			return distinct(apps)
		}
		if i == 0 {
			mayGuess = !known
		}
	}
	if !mayGuess {
		return nil
	}
	return guessApp(dir)
}

func guessApp(dir string) []app {
	for _, f := range frameworks {
		for _, name := range f.configs {
			if found := configsNamed(dir, name); len(found) > 0 {
				return []app{{dir: dir, root: dir, framework: f, config: found[0], guessed: true}}
			}
		}
	}
	return nil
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
		return holder != "" || usesPlugNPlay(a.dir)
	}
	return holder == a.dir || (holder != "" && readManifest(holder).dependsOn("aponta"))
}

// usesPlugNPlay reports whether Yarn has installed dir's packages with no node_modules.
func usesPlugNPlay(dir string) bool { return findUp(dir, ".pnp.cjs") != "" }

// splitByInstalled separates the apps that can import aponta from the rest.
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
	const what = " -D ./path/to/aponta.tgz"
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
