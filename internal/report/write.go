package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	folderName = ".aponta"
	reportName = "report.md"
	// homesName is a file in the state folder that lists the folders, other than
	// the root, that have a .aponta.
	homesName = "report-folders"

	keptReports = 50
	keptFor     = 7 * 24 * time.Hour
)

var (
	plainID      = regexp.MustCompile(`^[\w-]+$`)
	pictureTypes = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}
)

// Written is a message whose report is on disk.
type Written struct {
	Tag     string
	Message string
	// Report and Images are absolute paths.
	Report string
	Images []string
}

// Write maps the places afresh and writes the report and its pictures where the
// conversation can read them without a prompt.
func Write(p *project.Project, in Input) (Written, error) {
	if !plainID.MatchString(in.Request.ID) {
		return Written{}, text.T("project.badPath", in.Request.ID)
	}
	// A picture that was pruned must neither stop the request nor be promised.
	images := map[string][]byte{}
	in.Request.Pictures = slices.DeleteFunc(slices.Clone(in.Request.Pictures), func(picture request.Picture) bool {
		image, err := in.Blob(picture.Hash)
		images[picture.Hash] = image
		return err != nil
	})
	w := newWriter(p, in)
	written := Written{Tag: w.tag(), Message: w.message(), Report: filepath.Join(w.folder(), reportName)}
	files := map[string][]byte{reportName: []byte(w.report(written.Message))}
	for _, picture := range w.pictures() {
		files[picture.name] = images[picture.Hash]
		written.Images = append(written.Images, filepath.Join(w.folder(), picture.name))
	}
	if err := errors.Join(save(w.home(), in.Request.ID, files), remember(p, w.home())); err != nil {
		return Written{}, text.T("report.cannotWrite", w.folder(), err)
	}
	return written, nil
}

// home is the folder that gets the .aponta: agents read their own folder
// freely, and we write nothing outside the project.
func (w *writer) home() string {
	if project.Holds(w.project.Root, w.cwd) {
		return w.cwd
	}
	return w.project.Root
}

func (w *writer) folder() string { return filepath.Join(w.home(), folderName, w.Request.ID) }

type namedPicture struct {
	request.Picture
	name string
}

func (w *writer) pictures() (named []namedPicture) {
	counts := map[string]int{}
	for _, picture := range w.Request.Pictures {
		suffix, known := pictureTypes[picture.Type]
		if !known || picture.Kind == request.PictureKindAfter {
			continue
		}
		name := "reference"
		if picture.Kind == request.PictureKindBefore {
			name = "screenshot"
		}
		if counts[name]++; counts[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, counts[name])
		}
		named = append(named, namedPicture{picture, name + suffix})
	}
	return named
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
	if err := folder.WriteFile(".gitignore", []byte("*\n"), 0o600); err != nil {
		return err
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
		if info, err := folder.Lstat(filepath.Join(entry.Name(), reportName)); err == nil && entry.IsDir() {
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
