package setup

import (
	"cmp"
	"context"
	"path/filepath"

	"aponta/internal/text"
)

// versionQuery and versions are the input and output of js/setup/versions.ts.
type versionQuery struct {
	ConfigDir string   `json:"configDir"`
	Root      string   `json:"root"`
	Packages  []string `json:"packages"`
}

// versions are what an app runs on. Each is empty if it cannot be found.
type versions struct {
	Aponta string
	// Bundler is a name and a version.
	Bundler string
	Refusal *struct{ Tool, Found, Wanted string }
}

// withVersions asks Node, which alone can tell under Plug'n'Play, and which shares its limits with the plugins.
func (e *Env) withVersions(ctx context.Context, apps []app) error {
	if len(apps) == 0 {
		return nil
	}
	var queries []versionQuery
	for _, a := range apps {
		config := cmp.Or(a.config, filepath.Join(a.dir, "package.json"))
		queries = append(queries, versionQuery{filepath.Dir(config), a.root, a.framework.packages})
	}
	var found []versions
	err := e.askNode(ctx, "versions", queries, &found)
	for i := range found {
		apps[i].versions = found[i]
	}
	return err
}

// checkVersions says why the plugin would not load in an app, or would turn itself off.
func (e *Env) checkVersions(a app) error {
	if refusal := a.versions.Refusal; refusal != nil {
		return text.T("setup.about", e.label(a), text.T("plugin.oldFramework", refusal.Tool, refusal.Found, refusal.Wanted))
	}
	if a.versions.Aponta == "" {
		return e.notInstalled([]app{a})
	}
	return nil
}
