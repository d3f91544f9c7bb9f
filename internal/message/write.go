package message

import (
	"path/filepath"
	"slices"

	"aponta/internal/project"
	"aponta/internal/report"
	"aponta/internal/request"
	"aponta/internal/text"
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
	// A picture that was pruned must neither stop the request nor be promised.
	images := map[string][]byte{}
	in.Request.Pictures = slices.DeleteFunc(slices.Clone(in.Request.Pictures), func(picture request.Picture) bool {
		image, err := in.Blob(picture.Hash)
		images[picture.Hash] = image
		return err != nil
	})
	w := newWriter(p, in)
	written := Written{Tag: w.tag(), Message: w.message(), Report: filepath.Join(w.folder(), report.FileName)}
	files := map[string][]byte{report.FileName: []byte(w.report(written.Message))}
	for _, picture := range w.pictures() {
		files[picture.name] = images[picture.Hash]
		written.Images = append(written.Images, filepath.Join(w.folder(), picture.name))
	}
	if err := report.Save(p, w.home(), in.Request.ID, files); err != nil {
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

func (w *writer) folder() string { return report.Folder(w.home(), w.Request.ID) }
