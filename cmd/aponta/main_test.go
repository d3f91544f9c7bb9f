//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestTranscripts runs testdata/*.txtar against the binary that `make build` wrote.
// Each transcript has a home of its own, and starts in the project folder $WORK/app.
func TestTranscripts(t *testing.T) {
	// Outside the seal, the daemon would find and message the developer's own agents.
	if os.Getenv("APONTA_SEALED") != "1" {
		t.Fatal("run this through scripts/seal, as `make test` does")
	}
	built := findBuild(t)
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: built.setUp,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": command(exits),
			"until": command(until),
			"keep":  command(keep),
			"fill":  command(fill),
		},
	})
}

type build struct{ packageDir, binary, node, version string }

func findBuild(t *testing.T) build {
	packageDir, _ := filepath.Abs("../..")
	// The folder is named as Node names the system.
	system := runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	binary, binaryErr := exec.LookPath(filepath.Join(packageDir, "dist/bin", system, "aponta"))
	node, nodeErr := exec.LookPath("node")
	data, readErr := os.ReadFile(filepath.Join(packageDir, "package.json"))
	var manifest struct{ Version string }
	if err := errors.Join(binaryErr, nodeErr, readErr, json.Unmarshal(data, &manifest)); err != nil {
		t.Fatalf("run `make build` first: %v", err)
	}
	return build{packageDir: packageDir, binary: binary, node: node, version: manifest.Version}
}

func (b build) setUp(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Cd = filepath.Join(env.WorkDir, "app")
	env.Setenv("HOME", home)
	// With nothing else on the PATH, no installed agent can change the output.
	env.Setenv("PATH", filepath.Dir(b.binary))
	env.Setenv("VERSION", b.version)
	// The npm package's command sets these two.
	env.Setenv("APONTA_PACKAGE", b.packageDir)
	env.Setenv("APONTA_NODE", b.node)
	env.Defer(func() {
		stop := exec.Command(b.binary, "stop", "--root", env.Cd)
		stop.Env = env.Vars
		if output, err := stop.CombinedOutput(); err != nil {
			env.T().Fatal("cannot stop the daemon: ", string(output))
		}
	})
	return errors.Join(os.MkdirAll(home, 0o700), os.MkdirAll(env.Cd, 0o700))
}

// command makes a transcript command that "!" cannot negate.
func command(run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command does not support !")
		}
		run(ts, args)
	}
}

// `exits CODE PROGRAM ARG...` runs a program that must fail with this exit code.
func exits(ts *testscript.TestScript, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("want exit code %s, got %v", args[0], err)
	}
}

// `until PATTERN PROGRAM ARG...` runs a program again and again until its output matches.
func until(ts *testscript.TestScript, args []string) {
	pattern := regexp.MustCompile(args[0])
	deadline := time.After(time.Minute)
	for {
		_ = ts.Exec(args[1], args[2:]...)
		if pattern.MatchString(ts.ReadFile("stdout")) {
			return
		}
		select {
		case <-deadline:
			ts.Fatalf("the output never matched %s", pattern)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// `keep NAME` puts the latest standard output in the variable $NAME.
func keep(ts *testscript.TestScript, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

// `fill FILE COUNT TEXT` writes TEXT, which may have Go's escapes, COUNT times.
func fill(ts *testscript.TestScript, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(text, count)), 0o600))
}
