package snapshot

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"aponta/internal/disk"
)

// kind is what is known about a path.
type kind uint8

const (
	// kindAbsent is known not to exist: its folder was read, and lacks the name.
	kindAbsent kind = iota
	kindFile
	kindLink
	kindFolder
	// kindIgnored is a file, or a whole folder, that the project's list leaves out.
	kindIgnored
	// kindSkipped is listed, but too large, unreadable or not a plain file.
	kindSkipped
)

// state is a path at one moment. Hash names the bytes of a file, the target of
// a link or the tree of a folder; for a skipped path it only tells versions apart.
type state struct {
	Kind kind
	Perm fs.FileMode
	Hash hash
}

var absent = state{}

func (s state) hasBytes() bool { return s.Kind == kindFile || s.Kind == kindLink }
func (s state) unknown() bool  { return s.Kind == kindIgnored || s.Kind == kindSkipped }

// version is a state with its bytes.
type version struct {
	state
	data []byte
}

func (s *Store) load(of state) (version, error) {
	if !of.hasBytes() {
		return version{state: of}, nil
	}
	data, err := s.blobs.get(of.Hash)
	return version{of, data}, err
}

func (s *Store) loadPair(first, second state) (version, version, error) {
	one, err := s.load(first)
	if err != nil {
		return version{}, version{}, err
	}
	other, err := s.load(second)
	return one, other, err
}

// withoutStoredBytes drops the bytes that the store has, so that a plan for many
// large files takes little memory. withBytes gets them back.
func (s *Store) withoutStoredBytes(planned move) move {
	for _, side := range []*version{&planned.from, &planned.to} {
		// A stored copy of the current bytes may be damaged without anyone knowing yet.
		if _, err := s.load(side.state); err == nil {
			side.data = nil
		}
	}
	return planned
}

func (s *Store) withBytes(of version) (version, error) {
	if of.data != nil || of.Hash == hashOf(nil) {
		return of, nil
	}
	return s.load(of.state)
}

var errNotCapturable = errors.New("too large, or not a plain file")

// readPath reads what is at path now, without following a link.
func readPath(path string, limit int64) (version, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return version{}, err
	case info.IsDir():
		return version{state: state{Kind: kindFolder, Perm: info.Mode().Perm()}}, nil
	}
	read, err := readBytes(path, disk.Mode(path, info), info.Size(), limit)
	read.Hash = hashOf(read.data)
	return read, err
}

// readBytes reads a file or a link, and leaves the hash to its caller.
func readBytes(path string, mode fs.FileMode, size, limit int64) (version, error) {
	if mode.Type() == fs.ModeSymlink {
		target, err := os.Readlink(path)
		return version{state{Kind: kindLink}, []byte(target)}, err
	}
	if !mode.IsRegular() || size > limit {
		return version{}, errNotCapturable
	}
	file, err := os.OpenFile(path, readFlags, 0)
	if err != nil {
		return version{}, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	length, err := data.ReadFrom(io.LimitReader(file, limit+1))
	if length > limit {
		return version{}, errNotCapturable
	}
	return version{state{Kind: kindFile, Perm: mode.Perm()}, data.Bytes()}, err
}
