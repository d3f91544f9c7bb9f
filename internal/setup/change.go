package setup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"aponta/internal/disk"
	"aponta/internal/project"
	"aponta/internal/text"
)

// change is one file to write.
type change struct {
	path          string
	existed       bool
	before, after []byte
	// generated says that the file is ours alone, and too long to be worth showing.
	generated bool
	// removed says that the file goes.
	removed bool
}

func (c change) empty() bool { return bytes.Equal(c.before, c.after) }

// changeTo returns an empty change that holds the file as it is now.
func (e *Env) changeTo(path string) (change, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return change{path: path}, nil
	}
	return change{path: path, existed: true, before: data, after: data}, err
}

func (e *Env) checkWritable(c change) error {
	if c.empty() {
		return nil
	}
	// The file, or else the nearest of its folders that exists.
	nearest := project.Real(findUp(c.path, "."))
	if !project.Holds(e.Project.Root, nearest) {
		return text.T("setup.outside")
	}
	if info, err := os.Stat(nearest); err == nil && !info.IsDir() && info.Mode()&0o200 == 0 {
		return text.T("setup.readOnly")
	}
	return nil
}

func (e *Env) show(c change) {
	e.Print("\n")
	name := e.shown(c.path)
	if c.removed {
		e.say(text.T("setup.oldFile", name))
		return
	}
	if c.generated {
		e.say(text.T("setup.wholeFile", name, bytes.Count(c.after, []byte("\n"))))
		return
	}
	e.Print(strings.ReplaceAll(udiff.Unified(name, name, string(c.before), string(c.after)), "\uFEFF", ""))
}

// write makes the changes, unless a file was saved while the user read them.
func (e *Env) write(changes []change) error {
	for _, c := range changes {
		if now, err := e.changeTo(c.path); err != nil || !bytes.Equal(now.before, c.before) {
			return text.T("setup.changedMeanwhile", e.shown(c.path))
		}
	}
	for _, c := range changes {
		done, err := c.apply(e.shown(c.path))
		if err != nil {
			return text.T("setup.cannotWrite", e.shown(c.path), err)
		}
		e.say(done)
	}
	return nil
}

func (c change) apply(name string) (done text.Phrase, err error) {
	if c.removed {
		return text.T("setup.removed", name), os.Remove(c.path)
	}
	return text.T("setup.wrote", name), replace(project.Real(c.path), c.after)
}

// replace goes through a second file, so that a full disk cannot empty a config.
func replace(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".aponta-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	perm := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
	}
	// A file system without modes may refuse.
	_ = draft.Chmod(perm)
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return disk.Rename(draft.Name(), path)
}
