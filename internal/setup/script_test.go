package setup

import (
	"encoding/json"
	"strings"
	"testing"
)

// newWorkspace has a config in each place that a script below may mean, and more that it may be mistaken for.
func newWorkspace(t testing.TB, dev string) map[string]string {
	t.Helper()
	scripts := map[string]string{
		"dev": dev, "dev:web": "vite web", "dev:api": "tsx api.ts", "dev:site:local": "next dev site",
		"plain": "vite", "loop": "npm run loop && npm run loop",
	}
	root, err := json.Marshal(map[string]any{"scripts": scripts})
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"package.json":             string(root),
		"web/vite.config.ts":       "",
		"web/a.js":                 "",
		"my app/vite.config.js":    "",
		"twice/vite.config.js":     "",
		"twice/vite.config.ts":     "",
		"site/page.js":             "",
		"apps/shop/package.json":   `{"name": "@acme/shop", "scripts": {"dev": "vite", "start": "yarn && vite -c other.ts"}}`,
		"apps/shop/vite.config.ts": "",
		"apps/shop/other.ts":       "",
	}
}

// What each script leads to: configs, or "?" where the user must be asked.
var scriptCases = map[string][]string{
	"vite.config.mjs": {
		"vite", "cross-env A=1 vite dev --port 1", `concurrently -c red -n next "vite" "tsc -w"`, "vite --mode next",
		"vite --host web", "vite --open /web", "vite --port ${PORT:-3000}", "(cd web && tsc) && vite", "cd web && tsc & vite",
		"cd web && cd .. && vite", "set PORT=1&& vite", "echo next webpack && vite", "vite build web && vite", "npm run plain",
	},
	"web/vite.config.ts": {
		"vite web", "vite --host 0.0.0.0 web", "vite serve --force web --port=1", "cd web && vite", "cd web || exit 1; vite",
		"(cd web; vite) & node api.js", "npm run dev:web", "pnpm dev:web", "yarn run dev:web", "bun --bun run dev:web",
		"node --run dev:web", "npm run plain -- web", "pnpm plain web", "run-p dev:*", `npm-run-all -p "plain -- web"`,
		"concurrently npm:dev:w*", `concurrently "cd web && npx -y vite@5" "node api.js"`, "sh -c 'cd web && vite'",
		"dotenv -e .env -- vite web", "doppler run -- vite web", "A=$(pwd) ./node_modules/.bin/vite web 2>&1 | tee log",
		"node --inspect node_modules/vite/bin/vite.js web", "pnpm exec vite web", "yarn vite web", "bunx --bun vite web",
		"if true; then vite web; fi", "react-router dev web", "npm run loop; vite web",
	},
	"my app/vite.config.js": {`vite "my app"`, `cd my\ app && vite`, `npm run plain -- 'my app'`},
	"web/a.js": {
		"webpack-dev-server --config=web/a.js", `webpack serve -c "web/a.js" --hot`, "webpack --mode development -w -c web/a.js",
		"vite site -c web/a.js", "cd web && rspack dev -c a.js", "rsbuild -r web -c a.js", "astro dev --root web --config a.js",
	},
	"site/next.config.mjs": {"next dev --turbopack site", "next -p 4000 site", "run-s dev:site:*"},
	"apps/shop/vite.config.ts": {
		"cd apps/shop && npm run dev", "npm run dev -w apps/shop", "npm --prefix apps/shop run dev", "pnpm -C apps/shop dev",
		"npm run dev --workspace=@acme/shop", "pnpm --filter shop dev", "pnpm run -F './apps/*' dev",
		"yarn workspace @acme/shop dev", "bun run --cwd apps/shop dev", "pnpm --filter shop... exec vite",
	},
	"apps/shop/other.ts":                      {"yarn --cwd ./apps/shop start"},
	"site/next.config.mjs web/vite.config.ts": {"run-p dev:**", "concurrently npm:dev:*"},
	"?": {
		"vite missing", "vite --config missing.js", "vite --config $CONFIG", "cd $APP && vite", "cd $APP/.. && vite",
		"npm run plain -- $APP", "vite twice", "vite --new-flag value", "if true; then cd web; fi; vite", "electron-vite dev",
		"webpack serve", "webpack serve -c web/a.js -c web/vite.config.ts --merge",
	},
	"": {"vite build --watch", "vite preview", "next start", "react-scripts start", "turbo dev", "pnpm -r dev", "vite 'web"},
}

func TestTheDevScriptPicksTheConfig(t *testing.T) {
	for want, scripts := range scriptCases {
		for _, script := range scripts {
			e := newEnv(t, newWorkspace(t, script))
			var got []string
			for _, found := range appsIn(e.Dir, []string{e.Dir, e.Project.Abs("apps/shop")}) {
				if found.config == "" {
					got = append(got, "?")
				} else {
					got = append(got, e.shown(found.config))
				}
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s: got %q, want %q", script, got, want)
			}
		}
	}
}

func TestAConfigCountsByItsNameOnlyIfTheScriptNamesNoBundler(t *testing.T) {
	for script, want := range map[string]bool{"node server.js": true, "react-scripts start": false, "vite build -w": false} {
		files := newWorkspace(t, script)
		files["vite.config.ts"] = ""
		found := appsIn(newEnv(t, files).Dir, nil)
		if got := len(found) == 1 && found[0].guessed; got != want || len(found) > 0 && !want {
			t.Errorf("%s: got %+v", script, found)
		}
	}
}

func TestTheStartScriptCountsIfTheDevScriptOnlyBuilds(t *testing.T) {
	e := newEnv(t, map[string]string{
		"package.json":      `{"scripts": {"dev": "webpack --mode development", "start": "webpack serve -c serve.js"}}`,
		"webpack.config.js": "",
		"serve.js":          "",
	})
	if found := appsIn(e.Dir, nil); len(found) != 1 || e.shown(found[0].config) != "serve.js" {
		t.Errorf("got %+v", found)
	}
}

// A script is never a reason to create a config in a folder that does not exist.
func FuzzScript(f *testing.F) {
	for _, scripts := range scriptCases {
		f.Add(scripts[len(scripts)-1])
	}
	f.Fuzz(func(t *testing.T, script string) {
		for _, found := range appsIn(newEnv(t, newWorkspace(t, script)).Dir, nil) {
			if found.config != "" && !isFolder(found.root) {
				t.Errorf("got %+v", found)
			}
		}
	})
}
