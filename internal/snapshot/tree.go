package snapshot

import (
	"bytes"
	"encoding/binary"
	"io/fs"

	"aponta/internal/text"
)

// A tree is the blob that describes one folder: for each name in it, the kind,
// the permissions, the hash and the name, ended by a zero byte. It has every
// name, ignored ones too, which is how a snapshot tells absent from unknown.
const treeRowBytes = 1 + 2 + len(hash{})

func appendTreeRow(tree []byte, name string, of state) []byte {
	tree = binary.LittleEndian.AppendUint16(append(tree, byte(of.Kind)), uint16(of.Perm))
	return append(append(append(tree, of.Hash[:]...), name...), 0)
}

func parseTree(tree []byte) (map[string]state, bool) {
	children := map[string]state{}
	for len(tree) > treeRowBytes {
		name, rest, ended := bytes.Cut(tree[treeRowBytes:], []byte{0})
		if !ended {
			return nil, false
		}
		children[string(name)] = state{kind(tree[0]), fs.FileMode(binary.LittleEndian.Uint16(tree[1:])), hash(tree[3:])}
		tree = rest
	}
	return children, len(tree) == 0
}

// children returns what a folder holds, and nothing for any other kind.
func (s *Store) children(of state) (map[string]state, error) {
	if of.Kind != kindFolder {
		return nil, nil
	}
	tree, err := s.blobs.get(of.Hash)
	if err != nil {
		return nil, err
	}
	children, ok := parseTree(tree)
	if !ok {
		return nil, text.T("undo.damaged", s.blobs.dir)
	}
	return children, nil
}

// child returns the state of a name inside parent. All that lies in an unknown
// folder is unknown too.
func child(parent state, children map[string]state, name string) state {
	if parent.unknown() {
		return state{Kind: parent.Kind}
	}
	return children[name]
}
