// Package setup is `aponta init`, which adds aponta to a project, and `aponta
// doctor`, which checks each link from the plugin to a conversation.
package setup

import "strings"

// plugin is one of the package's entry points, as a config uses it.
type plugin struct {
	Module  string `json:"module"`
	Name    string `json:"name"`
	Import  string `json:"import"`
	Require string `json:"require"`
	Entry   string `json:"entry"`
}

func pluginOf(module, name, binding, entry string) plugin {
	return plugin{
		Module: module, Name: name, Entry: entry,
		Import:  "import " + binding + ` from "` + module + `"`,
		Require: "const " + binding + ` = require("` + module + `")`,
	}
}

var (
	vitePlugin    = pluginOf("aponta/vite", "aponta", "aponta", "aponta()")
	nextPlugin    = pluginOf("aponta/next", "withAponta", "{ withAponta }", "")
	webpackPlugin = pluginOf("aponta/webpack", "ApontaPlugin", "{ ApontaPlugin }", "new ApontaPlugin()")
)

type framework struct {
	name string
	// packages lead from the app to the bundler whose version we may refuse.
	packages []string
	// configs are the usual names of its config, less the extension. Unasked, it reads only the first.
	configs []string
	plugin  plugin
	// keys lead to the config's list of plugins. With none, the config is wrapped.
	keys []string
	// optional says that it runs with no config, so init may have to create one.
	optional bool
}

var (
	next    = framework{"Next.js", []string{"next"}, []string{"next.config"}, nextPlugin, nil, true}
	nuxt    = framework{"Nuxt", []string{"nuxt", "vite"}, []string{"nuxt.config"}, vitePlugin, []string{"vite", "plugins"}, false}
	astro   = framework{"Astro", []string{"astro", "vite"}, []string{"astro.config"}, vitePlugin, []string{"vite", "plugins"}, true}
	rsbuild = framework{"Rsbuild", nil, []string{"rsbuild.config"}, webpackPlugin, []string{"tools", "rspack", "plugins"}, true}
	vite    = framework{"Vite", []string{"vite"}, []string{"vite.config"}, vitePlugin, []string{"plugins"}, true}
	rspack  = framework{"Rspack", nil, []string{"rspack.config"}, webpackPlugin, []string{"plugins"}, false}
	webpack = framework{"webpack", []string{"webpack"}, []string{"webpack.config", "webpack.dev", "webpack.config.dev"}, webpackPlugin, []string{"plugins"}, false}
)

// A framework comes before the bundlers that it may hold a config for.
var frameworks = []framework{next, nuxt, astro, rsbuild, vite, rspack, webpack}

var configExtensions = []string{".js", ".mjs", ".ts", ".cjs", ".mts", ".cts"}

// twoLines returns what a user adds by hand.
func (f framework) twoLines(commonJS bool) (first, second string) {
	first, export := f.plugin.Import+";", "export default "
	if commonJS {
		first, export = f.plugin.Require+";", "module.exports = "
	}
	if f.keys == nil {
		return first, export + f.plugin.Name + "(yourConfig);"
	}
	return first, f.nested("/* your plugins, */ "+f.plugin.Entry) + ","
}

func (f framework) nested(list string) string {
	return strings.Join(f.keys, ": { ") + ": [" + list + "]" + strings.Repeat(" }", len(f.keys)-1)
}

// newConfig returns a config that holds the plugin and nothing else.
func (f framework) newConfig() string {
	value := f.plugin.Name + "({})"
	if f.keys != nil {
		value = "{\n  " + f.nested(f.plugin.Entry) + ",\n}"
	}
	return f.plugin.Import + ";\n\nexport default " + value + ";\n"
}
