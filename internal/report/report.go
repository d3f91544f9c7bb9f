// Package report keeps the .aponta folders, in which agents read their reports.
package report

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"aponta/internal/project"
	"aponta/internal/text"
)

// FileName is the report's name in a request's folder.
const FileName = "report.md"

const (
	folderName = ".aponta"
	// homesName is a file in the state folder that lists the folders, other than
	// the root, that have a .aponta.
	homesName = "report-folders"

	keptReports = 50
	keptFor     = 7 * 24 * time.Hour
)

// hidingFiles keep the project's tools off the reports. Prettier reads no ignore file below the folder that it runs
// in, but it does take the nearest config, and it cannot format one in TOML.
var hidingFiles = map[string]string{
	".gitignore":       "*\n",
	".prettierrc.toml": "# Prettier leaves these reports alone.\nrequirePragma = true\n",
}

var plainID = regexp.MustCompile(`^[\w-]+$`)

// Folder returns the folder for a request's report under home.
func Folder(home, id string) string { return filepath.Join(home, folderName, id) }

// Save replaces a request's folder under home with one that holds these files.
func Save(p *project.Project, home, id string, files map[string][]byte) error {
	if !plainID.MatchString(id) {
		return text.T("project.badPath", id)
	}
	return errors.Join(save(home, id, files), remember(p, home))
}

func save(home, id string, files map[string][]byte) error {
	if err := os.Mkdir(filepath.Join(home, folderName), 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	folder, err := openFolder(home)
	if err != nil {
		return err
	}
	defer folder.Close()
	for name, content := range hidingFiles {
		if err := folder.WriteFile(name, []byte(content), 0o600); err != nil {
			return err
		}
	}
	if err := errors.Join(folder.RemoveAll(id), folder.Mkdir(id, 0o700)); err != nil {
		return err
	}
	for name, content := range files {
		if err := folder.WriteFile(filepath.Join(id, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// openFolder refuses a link: a cloned repository could aim it at any folder.
func openFolder(home string) (*os.Root, error) {
	dir := filepath.Join(home, folderName)
	info, err := os.Lstat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, text.T("report.notFolder", dir)
	}
	return os.OpenRoot(dir)
}

func remember(p *project.Project, home string) error {
	if home == p.Root || slices.Contains(homes(p), home) {
		return nil
	}
	state, err := p.StateDir()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(state, homesName), []byte(strings.Join(append(homes(p)[1:], home), "\n")), 0o600)
}

// homes lists the folders that may have reports, the root first.
func homes(p *project.Project) []string {
	all := []string{p.Root}
	if state, err := p.StateDir(); err == nil {
		listed, _ := os.ReadFile(filepath.Join(state, homesName))
		for home := range strings.SplitSeq(string(listed), "\n") {
			if filepath.IsAbs(home) && project.Holds(p.Root, project.Real(home)) {
				all = append(all, home)
			}
		}
	}
	return all
}

// Prune removes reports that are over a week old or past the latest fifty. What
// it cannot remove waits for the next call.
func Prune(p *project.Project) {
	for _, home := range homes(p) {
		if folder, err := openFolder(home); err == nil {
			prune(folder)
			folder.Close()
		}
	}
}

func prune(folder *os.Root) {
	entries, _ := fs.ReadDir(folder.FS(), ".")
	written := map[string]time.Time{}
	var ids []string
	for _, entry := range entries {
		if info, err := folder.Lstat(filepath.Join(entry.Name(), FileName)); err == nil && entry.IsDir() {
			written[entry.Name()] = info.ModTime()
			ids = append(ids, entry.Name())
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return written[b].Compare(written[a]) })
	for rank, id := range ids {
		if rank >= keptReports || time.Since(written[id]) > keptFor {
			_ = folder.RemoveAll(id)
		}
	}
}
