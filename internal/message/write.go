package message

import (
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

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
	images := in.loadPictures()
	w := newWriter(p, in)
	written := Written{Tag: w.tag(), Message: w.message(), Report: filepath.Join(w.folder(), report.FileName)}
	files := w.pictureFiles(images)
	files[report.FileName] = []byte(w.report(written.Message))
	for _, picture := range w.pictures() {
		written.Images = append(written.Images, filepath.Join(w.folder(), picture.name))
	}
	if err := report.Save(p, w.home(), in.Request.ID, files); err != nil {
		return Written{}, text.T("report.cannotWrite", w.folder(), err)
	}
	return written, nil
}

// loadPictures returns the images by hash, and takes out of the request each that cannot be read. A picture that was
// pruned must neither stop the request nor be promised.
func (in *Input) loadPictures() map[string][]byte {
	images := map[string][]byte{}
	readable := func(pictures []request.Picture) []request.Picture {
		return slices.DeleteFunc(slices.Clone(pictures), func(picture request.Picture) bool {
			image, err := in.Blob(picture.Hash)
			images[picture.Hash] = image
			return err != nil
		})
	}
	in.Request.Pictures = readable(in.Request.Pictures)
	in.Request.Notes = slices.Clone(in.Request.Notes)
	for at, note := range in.Request.Notes {
		in.Request.Notes[at].Pictures = readable(note.Pictures)
	}
	return images
}

// pictureFiles returns the content of each picture's file, by name.
func (w *writer) pictureFiles(images map[string][]byte) map[string][]byte {
	pictures := w.pictures()
	contents := make([][]byte, len(pictures))
	var drawing errgroup.Group
	// Each picture takes some megabytes while it is drawn.
	drawing.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for at, picture := range pictures {
		contents[at] = images[picture.Hash]
		if picture.note != 0 {
			drawing.Go(func() error {
				contents[at] = labelled(contents[at], w.say(text.T("report.note", picture.note)))
				return nil
			})
		}
	}
	_ = drawing.Wait()
	files := map[string][]byte{}
	for at, picture := range pictures {
		files[picture.name] = contents[at]
	}
	return files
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
