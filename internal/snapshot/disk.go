package snapshot

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"aponta/internal/disk"
	"aponta/internal/text"
)

// createFile writes a new file with exactly the given permissions, and syncs it.
func createFile(path string, data []byte, perm fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	// The umask may have narrowed perm. A file system without modes may refuse.
	_ = file.Chmod(perm)
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		os.Remove(path)
	}
	return err
}

// replaceFile leaves, after any crash, either the old file or the whole new one.
func replaceFile(path string, data []byte) error {
	draft := filepath.Join(filepath.Dir(path), ".aponta-draft")
	os.Remove(draft)
	if err := createFile(draft, data, 0o600); err != nil {
		return err
	}
	return publish(draft, path)
}

// publish durably gives a synced file its final name.
func publish(draft, path string) error {
	if err := disk.Rename(draft, path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// saveValue stores value after a checksum. It uses gob because JSON would alter
// a file name that is not UTF-8.
func saveValue(path string, value any) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return err
	}
	sum := sha256.Sum256(encoded.Bytes())
	return replaceFile(path, append(sum[:], encoded.Bytes()...))
}

func loadValue(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if len(data) < sha256.Size || hash(data[:sha256.Size]) != hashOf(data[sha256.Size:]) ||
		gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(value) != nil {
		return text.T("undo.damaged", path)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// cause drops the operation and the path from a system error, for messages that
// name the file themselves.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
