package trace

import (
	"path"
	"slices"
	"strings"

	"aponta/internal/syntax"
)

// This file turns an import's specifier into a file, as bundlers commonly do.

func (t *Tracer) resolve(dir, specifier string) *module {
	if strings.HasPrefix(specifier, ".") {
		return t.firstModule(path.Join(dir, specifier))
	}
	if m := t.firstModule(t.configured(dir, specifier)...); m != nil {
		return m
	}
	if m := t.firstModule(t.customary(dir, specifier)...); m != nil {
		return m
	}
	return t.firstModule(t.inWorkspace(specifier)...)
}

var endings = []string{"", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".json", ".vue", "/index.ts", "/index.tsx", "/index.js", "/index.jsx"}

// firstModule tries each stem with each ending. TypeScript names a .ts file by ".js".
func (t *Tracer) firstModule(stems ...string) *module {
	for _, stem := range stems {
		for _, ending := range endings {
			name := stem
			if ending != "" {
				name = strings.TrimSuffix(stem, ".js") + ending
			}
			if m := t.module(name); m != nil {
				return m
			}
		}
	}
	return nil
}

// setting returns the value at a path of keys in a JSON file, or nil.
func (t *Tracer) setting(file string, keys ...string) *syntax.Node {
	node := t.tree(file).Child(0).Child(0)
	for _, key := range keys {
		if node == nil {
			return nil
		}
		node = node.Named(syntax.Property, key).Child(0)
	}
	return node
}

// configs lists the nearest TypeScript configurations above dir, each followed by those that it extends.
func (t *Tracer) configs(dir string) (files []string) {
	const most = 8
	for _, name := range []string{"tsconfig.json", "tsconfig.app.json", "jsconfig.json"} {
		file := path.Join(dir, name)
		for t.module(file) != nil && len(files) < most {
			files = append(files, file)
			base := t.setting(file, "extends")
			if !base.Is(syntax.String) {
				break
			}
			file = path.Join(path.Dir(file), strings.TrimSuffix(base.Name, ".json")+".json")
		}
	}
	if len(files) == 0 && dir != "." {
		return t.configs(path.Dir(dir))
	}
	return files
}

// configured applies `paths` and `baseUrl`.
func (t *Tracer) configured(dir, specifier string) (stems []string) {
	for _, file := range t.configs(dir) {
		base := path.Dir(file)
		baseURL := t.setting(file, "compilerOptions", "baseUrl")
		if baseURL.Is(syntax.String) {
			base = path.Join(base, baseURL.Name)
		}
		for _, target := range mapped(t.setting(file, "compilerOptions", "paths"), specifier) {
			stems = append(stems, path.Join(base, target))
		}
		if baseURL != nil {
			stems = append(stems, path.Join(base, specifier))
		}
	}
	return stems
}

// mapped looks a name up in a table such as `{"@/*": ["./src/*"]}`, and returns every string under the keys that fit.
func mapped(table *syntax.Node, name string) (targets []string) {
	if !table.Is(syntax.Object) {
		return nil
	}
	for _, entry := range table.Children {
		prefix, isPattern := strings.CutSuffix(entry.Name, "*")
		rest, fits := strings.CutPrefix(name, prefix)
		if !fits || !isPattern && rest != "" {
			continue
		}
		for node := range entry.All() {
			if node.Is(syntax.String) && !strings.HasSuffix(node.Name, ".d.ts") {
				targets = append(targets, strings.Replace(node.Name, "*", rest, 1))
			}
		}
	}
	return targets
}

// customary applies the aliases that frameworks set in files which are generated, or are not data.
func (t *Tracer) customary(dir, specifier string) []string {
	alias, rest, _ := strings.Cut(specifier, "/")
	dir = t.files.PackageOf(path.Join(dir, "package.json"))
	switch {
	case alias == "$lib":
		return []string{path.Join(dir, "src/lib", rest)}
	case slices.Contains([]string{"@", "~", "@@", "~~", "#"}, alias):
		return []string{path.Join(dir, "src", rest), path.Join(dir, "app", rest), path.Join(dir, rest)}
	}
	return nil
}

// inWorkspace finds a package of the project by its name. Its source comes before what is built from it.
func (t *Tracer) inWorkspace(specifier string) (stems []string) {
	for name, dir := range t.workspace() {
		rest, fits := strings.CutPrefix(specifier, name)
		if !fits || rest != "" && rest[0] != '/' {
			continue
		}
		stems = append(stems, path.Join(dir, "src", rest), path.Join(dir, rest))
		for _, target := range mapped(t.setting(path.Join(dir, "package.json"), "exports"), "."+rest) {
			stems = append(stems, path.Join(dir, target))
		}
	}
	return stems
}

// workspace maps the name of each package in the project to its folder.
func (t *Tracer) workspace() map[string]string {
	if t.packages != nil {
		return t.packages
	}
	t.packages = map[string]string{}
	for _, file := range t.list() {
		if path.Base(file) != "package.json" {
			continue
		}
		if name := t.setting(file, "name"); name.Is(syntax.String) {
			t.packages[name.Name] = path.Dir(file)
		}
	}
	return t.packages
}
