package daemon

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aponta/internal/disk"
	"aponta/internal/project"
	"aponta/internal/snapshot"
	"aponta/internal/store"
	"aponta/internal/text"
)

const damagedPrefix = "damaged-"

// setAsideIfDamaged moves a damaged store to a folder of its own, where nothing prunes
// it, and returns what to tell the user. The caller holds the locks.
func setAsideIfDamaged(dir string, p *project.Project) (notice text.Phrase, err error) {
	fault := store.Check(dir)
	if !errors.Is(fault, store.ErrDamaged) {
		return notice, fault
	}
	database, blobs := store.Paths(dir)
	snapshots := filepath.Join(dir, "snapshots")
	resolveInterruptedUndo(snapshots, p)
	kept, err := os.MkdirTemp(dir, damagedPrefix+time.Now().Format("20060102-150405-"))
	if err == nil {
		// The database goes last, so that a crash here leaves the damage to be found again.
		err = moveInto(kept, blobs, snapshots, database)
	}
	if err != nil {
		// This removes only an empty folder, so that retries do not pile them up.
		os.Remove(kept)
		return notice, text.T("store.unreadable", database, errors.Join(fault, err))
	}
	slog.Warn("set the store aside", "folder", kept, "error", fault)
	return text.T("store.setAside", kept), nil
}

// resolveInterruptedUndo deals with an undo that the same crash may have cut short, while its
// journal is still in place. Opening the snapshots does that.
func resolveInterruptedUndo(dir string, p *project.Project) {
	snapshots := snapshot.Open(dir, p)
	if err := errors.Join(snapshots.Check(), snapshots.Close()); err != nil {
		slog.Warn("cannot open the snapshots", "error", err)
	}
}

func moveInto(folder string, paths ...string) error {
	for _, path := range paths {
		err := disk.Rename(path, filepath.Join(folder, filepath.Base(path)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// DamagedStores lists the folders that hold a project's damaged stores, oldest first.
func DamagedStores(p *project.Project) []string {
	dir, _ := stateDir(p)
	entries, _ := os.ReadDir(dir)
	var folders []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), damagedPrefix) {
			folders = append(folders, filepath.Join(dir, entry.Name()))
		}
	}
	return folders
}
