package project

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/command"
)

const gitTimeout = 30 * time.Second

// Without git's rules, these folders are left out wherever they are.
var toolFolders = []string{
	".git", ".hg", ".svn", ".jj", "node_modules", ".pnpm-store", ".yarn", ".cache", ".turbo", ".vite", ".vercel",
	".next", ".nuxt", ".output", ".svelte-kit", ".astro", ".angular", ".parcel-cache", ".venv", "__pycache__",
}

// These are left out only beside a package.json: deeper down they may be source.
var outputFolders = []string{"dist", "build", "out", "coverage", "storybook-static"}

// Files lists the project's files and symbolic links, sorted, as paths from the
// root with forward slashes. It is git's list, nested repositories included, or
// without git a walk that skips dependencies and build output. Git goes on
// listing a tracked file after it is deleted, so a name may not exist.
func (p *Project) Files() ([]string, error) {
	files, err := listFolder(p.Root, "", findUp(p.Root, isWorkTree) != "")
	if err != nil {
		return nil, err
	}
	slices.Sort(files)
	// A file with a merge conflict is listed once for each side.
	return slices.Compact(files), nil
}

// Head returns the commit that is checked out, or "" if there is none.
func (p *Project) Head() string {
	if findUp(p.Root, isWorkTree) == "" {
		return ""
	}
	var commit string
	_ = git(p.Root, '\n', func(line []byte) { commit = string(line) }, "rev-parse", "--quiet", "--verify", "HEAD")
	return commit
}

func listFolder(dir, prefix string, inWorkTree bool) ([]string, error) {
	if inWorkTree {
		// Git may be missing, distrust the folder's owner or ignore all of it.
		if files := gitFiles(dir, prefix); len(files) > 0 {
			return files, nil
		}
	}
	return walkFiles(dir, prefix)
}

func gitFiles(dir, prefix string) (files []string) {
	add := func(line []byte) {
		path, isRepository := parseGitLine(line)
		switch name := string(path); {
		case name == "" || name == "." || isApontaFolder(name):
		case isRepository:
			files = append(files, listChild(dir, prefix, name)...)
		default:
			files = append(files, prefix+name)
		}
	}
	if git(dir, 0, add, "ls-files", "-zt", "--stage", "--others", "--exclude-standard", "--exclude=node_modules/") != nil {
		return nil
	}
	return files
}

// parseGitLine reads "? name" for an untracked path, which ends in a slash if it
// is a repository, and "H mode object stage\tname" for a tracked one.
func parseGitLine(line []byte) (name []byte, isRepository bool) {
	if untracked, ok := bytes.CutPrefix(line, []byte("? ")); ok {
		return bytes.CutSuffix(untracked, []byte("/"))
	}
	details, name, _ := bytes.Cut(line, []byte("\t"))
	const submoduleMode = " 160000 "
	return name, bytes.Contains(details, []byte(submoduleMode))
}

func walkFiles(dir, prefix string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case isApontaFolder(name) || slices.Contains(toolFolders, name) || name == ".DS_Store":
		case !entry.IsDir():
			files = append(files, prefix+name)
		case !slices.Contains(outputFolders, name) || !isPackage(dir):
			files = append(files, listChild(dir, prefix, name)...)
		}
	}
	return files, nil
}

// listChild lists nothing for a folder that cannot be read, as git does.
func listChild(dir, prefix, name string) []string {
	child := filepath.Join(dir, filepath.FromSlash(name))
	files, _ := listFolder(child, prefix+name+"/", isWorkTree(child))
	return files
}

// isApontaFolder reports whether name is in a folder of reports, or of an undo under way.
func isApontaFolder(name string) bool {
	if !strings.Contains(name, ".aponta") {
		return false
	}
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == ".aponta" || strings.HasPrefix(part, ".aponta-undo-")
	})
}

// git runs a command that only reads the repository around dir, and passes on
// each line of its output.
func git(dir string, lineEnd byte, each func(line []byte), args ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	// A file-system monitor is a program that the repository's own config names.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = dir
	// A daemon started from a git hook inherits the paths of that hook's repository.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	command.Hide(cmd)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	for lines := bufio.NewReaderSize(output, 64<<10); ; {
		line, err := lines.ReadSlice(lineEnd)
		if err != nil {
			return cmd.Wait()
		}
		each(line[:len(line)-1])
	}
}
