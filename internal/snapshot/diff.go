package snapshot

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"aponta/internal/request"
)

// Diff returns a finished turn's changes. Joined, they are a patch for git apply.
func (s *Store) Diff(id string) ([]request.FileDiff, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return nil, err
	}
	turn, err := s.records.loadEnded(id)
	if err != nil {
		return nil, err
	}
	diffs := make([]request.FileDiff, len(turn.Changes))
	for i, changed := range turn.Changes {
		before, after, err := s.loadPair(changed.Before, changed.After)
		if err != nil {
			return nil, err
		}
		diffs[i] = request.FileDiff{Path: changed.Path, Patch: gitPatch(changed.Path, before, after)}
	}
	return diffs, nil
}

// isText also refuses other encodings than UTF-8, which JSON could not carry.
func isText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

func gitPatch(name string, before, after version) string {
	if before.hasBytes() && after.hasBytes() && before.Kind != after.Kind {
		return gitPatch(name, before, version{}) + gitPatch(name, version{}, after)
	}
	oldName, newName := gitName("a/"+name), gitName("b/"+name)
	header := fmt.Sprintf("diff --git %s %s\n", oldName, newName)
	if strings.Contains(name, " ") {
		oldName, newName = oldName+"\t", newName+"\t"
	}
	switch {
	case before.state == absent:
		header, oldName = header+"new file mode "+gitMode(after.state)+"\n", "/dev/null"
	case after.state == absent:
		header, newName = header+"deleted file mode "+gitMode(before.state)+"\n", "/dev/null"
	case gitMode(before.state) != gitMode(after.state):
		header += "old mode " + gitMode(before.state) + "\nnew mode " + gitMode(after.state) + "\n"
	case before.Hash == after.Hash:
		// A patch can express no permission but the owner's right to execute.
		return ""
	}
	switch {
	case before.Hash == after.Hash:
		return header
	case isText(before.data) && isText(after.data):
		return header + unified(oldName, newName, string(before.data), string(after.data))
	}
	return header + fmt.Sprintf("index %x..%x\nGIT binary patch\n", gitID(before), gitID(after)) +
		gitLiteral(after.data) + gitLiteral(before.data)
}

func gitMode(of state) string {
	switch {
	case of.Kind == kindLink:
		return "120000"
	case of.Perm&0o100 != 0:
		return "100755"
	}
	return "100644"
}

// gitName quotes a name as git does with core.quotePath off, so accents stay readable.
func gitName(name string) string {
	var escaped strings.Builder
	isUTF8 := utf8.ValidString(name)
	for _, char := range []byte(name) {
		switch {
		case char == '"' || char == '\\':
			escaped.Write([]byte{'\\', char})
		case char < ' ' || char == 0x7f || (char >= utf8.RuneSelf && !isUTF8):
			fmt.Fprintf(&escaped, `\%03o`, char)
		default:
			escaped.WriteByte(char)
		}
	}
	if escaped.Len() == len(name) {
		return name
	}
	return `"` + escaped.String() + `"`
}

// gitID is the object name that git checks before it applies a binary patch.
func gitID(of version) [sha1.Size]byte {
	if of.state == absent {
		return [sha1.Size]byte{}
	}
	return sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(of.data)), of.data...))
}

// gitLiteral writes deflated bytes in git's base 85, each line led by a letter
// for its length.
func gitLiteral(data []byte) string {
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	var deflated bytes.Buffer
	deflater := zlib.NewWriter(&deflated)
	// Writing to a buffer cannot fail.
	_, _ = deflater.Write(data)
	deflater.Close()
	literal := fmt.Appendf(nil, "literal %d\n", len(data))
	for line := range slices.Chunk(deflated.Bytes(), 52) {
		literal = append(literal, digits[9+len(line)])
		for group := range slices.Chunk(line, 4) {
			var padded [4]byte
			var encoded [5]byte
			copy(padded[:], group)
			for at, value := 4, binary.BigEndian.Uint32(padded[:]); at >= 0; at, value = at-1, value/85 {
				encoded[at] = digits[value%85]
			}
			literal = append(literal, encoded[:]...)
		}
		literal = append(literal, '\n')
	}
	return string(literal) + "\n"
}
