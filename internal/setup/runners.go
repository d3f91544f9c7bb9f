package setup

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// prefixes are programs that run the rest of their line, each with its options that take a value.
var prefixes = map[string]string{
	"cross-env": "",
	"env":       "-u",
	"exec":      "",
	"npx":       "-p --package",
	"bunx":      "-p --package",
	"pnpx":      "",
	"dotenv":    "-e -v -c",
	"env-cmd":   "-f --file -e --environments -r --rc-file",
}

const (
	// afterDashes are programs that run what follows "--".
	afterDashes        = "dotenvx doppler infisical op varlock"
	concurrentlyValued = "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes -l --prefix-length " +
		"-t --timestamp-format --restart-tries --restart-after --default-input-target --hide --kill-signal"
	nodeValued = "-r --require --import --loader --env-file --run"
)

var (
	assignment   = regexp.MustCompile(`^\w+=`)
	programEnd   = regexp.MustCompile(`(\.[cm]?js|\.cmd|@.*)$`)
	scriptPrefix = regexp.MustCompile(`^(npm|pnpm|yarn|bun|node):`)
)

// run follows one command through the programs that only start another.
func (r *scriptReader) run(dir string, words []string) {
	for len(words) > 0 && assignment.MatchString(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	program := programEnd.ReplaceAllString(path.Base(words[0]), "")
	args := words[1:]
	valued, isPrefix := prefixes[program]
	switch {
	case isPrefix:
		r.run(dir, withoutDashes(options{}.takeLeading(args, valued)))
	case listed(afterDashes, program):
		r.run(dir, args[slices.Index(args, "--")+1:])
	case listed("npm pnpm yarn bun", program):
		r.manager(dir, program, args)
	case program == "node":
		r.node(dir, args)
	case listed("concurrently conc", program):
		r.concurrently(dir, args)
	case listed("npm-run-all npm-run-all2 run-p run-s", program):
		_, tasks, _ := splitArguments(args, "--max-parallel --npm-path")
		r.tasks(dir, tasks, "[^:]*")
	case listed("sh bash zsh", program) && len(args) > 1 && args[0] == "-c":
		r.line(dir, args[1])
	case program == "cross-env-shell":
		r.line(dir, strings.Join(args, " "))
	default:
		r.calls = append(r.calls, call{dir, program, args})
	}
}

// node follows `node --run dev` and `node node_modules/vite/bin/vite.js`. A file of the app's own tells nothing.
func (r *scriptReader) node(dir string, args []string) {
	given := options{}
	rest := withoutDashes(given.takeLeading(args, nodeValued))
	switch names := given.all("--run"); {
	case len(names) > 0:
		r.script(dir, names[0], rest)
	case len(rest) > 0 && strings.Contains(rest[0], "node_modules/"):
		r.run(dir, rest)
	}
}

func (r *scriptReader) concurrently(dir string, args []string) {
	_, commands, _ := splitArguments(args, concurrentlyValued)
	for _, command := range commands {
		if scriptPrefix.MatchString(command) {
			r.tasks(dir, []string{scriptPrefix.ReplaceAllString(command, "")}, ".*")
		} else {
			r.line(dir, command)
		}
	}
}

// tasks follows the scripts that patterns such as "dev:* -- --open" name. star is what one "*" matches.
func (r *scriptReader) tasks(dir string, patterns []string, star string) {
	names := slices.Sorted(maps.Keys(readManifest(findUp(dir, "package.json")).Scripts))
	for _, pattern := range patterns {
		pattern, extra, _ := strings.Cut(pattern, " ")
		expression := strings.NewReplacer(`\*\*`, ".*", `\*`, star).Replace(regexp.QuoteMeta(pattern))
		for _, name := range names {
			if matches, _ := regexp.MatchString("^"+expression+"$", name); matches {
				r.script(dir, name, withoutDashes(strings.Fields(extra)))
			}
		}
	}
}
