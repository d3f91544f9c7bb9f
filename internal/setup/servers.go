package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// server is a program that starts a dev server, and how it reads its command line. Its lists are parted by spaces.
type server struct {
	programs  string
	framework framework
	// verbs make it serve, and so does having none if it has otherVerbs.
	verbs, otherVerbs string
	// valued are the options that take the next word. That of any other is taken for a folder, which is then not found.
	valued string
	// rootIsArgument says that the app's folder may follow the verb. Otherwise only an option names it.
	rootIsArgument bool
	// hidesConfig says that it hands the bundler a config of its own making.
	hidesConfig bool
}

const (
	viteValued = "-c --config --base -l --logLevel -m --mode --port --host --open -d --debug -f --filter --configLoader"
	nextValued = "-p --port -H --hostname --inspect --experimental-https-key --experimental-https-cert --experimental-https-ca"
	nuxtValued = "--cwd -p --port -h --host --dotenv --envName --logLevel -e --extends --publicURL"
	// otherServers serve an app through no config of a bundler's that we know. One beside them is there for tests.
	otherServers = "react-scripts craco react-app-rewired vue-cli-service ng parcel gatsby expo docusaurus"
)

var servers = []server{
	{programs: "vite", framework: vite, verbs: "dev serve", otherVerbs: "build preview optimize", valued: viteValued, rootIsArgument: true},
	{programs: "react-router", framework: vite, verbs: "dev", valued: viteValued, rootIsArgument: true},
	{programs: "remix", framework: vite, verbs: "vite:dev", valued: viteValued, rootIsArgument: true},
	{programs: "electron-vite vinxi wxt quasar vitepress", framework: vite, verbs: "dev", otherVerbs: "build preview", hidesConfig: true},
	{programs: "next", framework: next, verbs: "dev", otherVerbs: "build start lint typegen info telemetry", valued: nextValued, rootIsArgument: true},
	{programs: "nuxt nuxi", framework: nuxt, verbs: "dev", valued: nuxtValued, rootIsArgument: true},
	{programs: "astro", framework: astro, verbs: "dev", valued: "--config --root --mode"},
	{programs: "rsbuild", framework: rsbuild, verbs: "dev", otherVerbs: "build preview inspect", valued: "-c --config -r --root -m --mode --env-mode"},
	{programs: "rspack", framework: rspack, verbs: "serve server s dev --watch -w", valued: "-c --config"},
	{programs: "webpack webpack-cli", framework: webpack, verbs: "serve server s watch w --watch -w", valued: "-c --config"},
	{programs: "webpack-dev-server", framework: webpack, otherVerbs: "help", valued: "-c --config"},
}

// appsStartedBy returns the apps that these calls serve. known is false if they name no bundler or server at all.
func appsStartedBy(calls []call) (apps []app, known bool) {
	for _, c := range calls {
		known = known || listed(otherServers, c.program)
		for _, s := range servers {
			if !listed(s.programs, c.program) {
				continue
			}
			known = true
			if found, serves := s.read(c); serves {
				apps = append(apps, found)
			}
		}
	}
	return apps, known
}

func (s server) read(c call) (found app, serves bool) {
	given, plain, _ := splitArguments(c.args, s.valued)
	if !s.serves(given, plain) {
		return app{}, false
	}
	root := c.dir
	for _, folder := range s.rootWords(given, plain) {
		root = resolve(c.dir, folder)
	}
	found = app{root: root, framework: s.framework}
	switch named := given.all("--config", "-c"); {
	case s.hidesConfig || len(named) > 1 || !isFolder(root):
	case len(named) == 0:
		found.config = defaultConfig(root, s.framework)
	case s.rootIsArgument:
		found.config = ifConfig(resolve(c.dir, named[0]))
	default:
		found.config = ifConfig(resolve(root, named[0]))
	}
	found.dir = cmp.Or(findUp(cmp.Or(found.config, c.dir), "package.json"), root)
	return found, true
}

func (s server) serves(given options, plain []string) bool {
	isVerb := func(word string) bool { return listed(s.verbs, word) }
	if len(plain) > 0 && listed(s.otherVerbs, plain[0]) {
		return false
	}
	return s.otherVerbs != "" || slices.ContainsFunc(plain, isVerb) || len(given.all(strings.Fields(s.verbs)...)) > 0
}

func (s server) rootWords(given options, plain []string) []string {
	if len(plain) > 0 && listed(s.verbs, plain[0]) {
		plain = plain[1:]
	}
	switch {
	case !s.rootIsArgument || len(plain) == 0:
		return given.all("--root", "-r", "--cwd")
	case len(plain) > 1:
		return []string{unknown}
	}
	return plain
}

// defaultConfig returns the config that a framework reads when it is given none, or "" if that is not plain.
// Of two that differ in their extension, one is often compiled from the other.
func defaultConfig(root string, f framework) string {
	switch found := configsNamed(root, f.configs[0]); {
	case len(found) == 1:
		return found[0]
	case len(found) == 0 && f.optional:
		return filepath.Join(root, f.configs[0]+".mjs")
	}
	return ""
}

func configsNamed(dir, name string) []string {
	var found []string
	for _, extension := range configExtensions {
		if config := filepath.Join(dir, name+extension); exists(config) {
			found = append(found, config)
		}
	}
	return found
}

func ifConfig(file string) string {
	if !exists(file) || !slices.Contains(configExtensions, filepath.Ext(file)) {
		return ""
	}
	return file
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
