package snapshot

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"aponta/internal/request"
	"aponta/internal/text"
)

// WritePatch writes a finished turn's changes as a patch for git apply. It holds
// one file in memory at a time, and no lock while it waits for out.
func (s *Store) WritePatch(out io.Writer, id string) error {
	changes, err := s.changesOf(id)
	if err != nil {
		return err
	}
	// A patch that stopped at a damaged copy would still apply, in part.
	for _, changed := range changes {
		if _, _, err := s.loadSides(changed); err != nil {
			return err
		}
	}
	patch := bufio.NewWriterSize(out, 64<<10)
	for _, changed := range changes {
		before, after, err := s.loadSides(changed)
		if err != nil {
			return err
		}
		writeGitPatch(patch, changed.Path, before, after)
		if err := patch.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// Diff returns the start of one changed file's patch.
func (s *Store) Diff(id, path string) (request.FileDiff, error) {
	changes, err := s.changesOf(id)
	if err != nil {
		return request.FileDiff{}, err
	}
	at := slices.IndexFunc(changes, func(changed change) bool { return asInJSON(changed.Path) == path })
	if at < 0 {
		return request.FileDiff{}, text.T("undo.notChanged", id, path)
	}
	if changes[at].Binary {
		return request.FileDiff{}, nil
	}
	before, after, err := s.loadSides(changes[at])
	if err != nil {
		return request.FileDiff{}, err
	}
	var start excerpt
	patch := bufio.NewWriter(&start)
	writeGitPatch(patch, path, before, after)
	err = patch.Flush()
	return request.FileDiff{Patch: string(start.kept), MoreLines: start.moreLines()}, err
}

// asInJSON replaces each byte that is not UTF-8, as the way to the panel did.
func asInJSON(name string) string { return string([]rune(name)) }

func (s *Store) changesOf(id string) ([]change, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return nil, err
	}
	turn, err := s.records.loadEnded(id)
	if err != nil {
		return nil, err
	}
	return turn.Changes, nil
}

func (s *Store) loadSides(changed change) (before, after version, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.loadPair(changed.Before, changed.After)
}

// isText also refuses other encodings than UTF-8, which JSON could not carry.
func isText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

// writeGitPatch leaves errors to out, which keeps the first for its Flush.
func writeGitPatch(out *bufio.Writer, name string, before, after version) {
	if before.hasBytes() && after.hasBytes() && before.Kind != after.Kind {
		writeGitPatch(out, name, before, version{})
		writeGitPatch(out, name, version{}, after)
		return
	}
	modes := gitModeLines(before.state, after.state)
	if modes == "" && before.Hash == after.Hash {
		// A patch can express no permission but the owner's right to execute.
		return
	}
	fmt.Fprintf(out, "diff --git %s %s\n%s", gitName("a/"+name), gitName("b/"+name), modes)
	switch {
	case before.Hash == after.Hash:
	case isText(before.data) && isText(after.data):
		writeUnified(out, sideName("a/"+name, before.state), sideName("b/"+name, after.state), string(before.data), string(after.data))
	default:
		fmt.Fprintf(out, "index %x..%x\nGIT binary patch\n", gitID(before), gitID(after))
		writeGitLiteral(out, after.data)
		writeGitLiteral(out, before.data)
	}
}

func gitModeLines(before, after state) string {
	switch {
	case before == absent:
		return "new file mode " + gitMode(after) + "\n"
	case after == absent:
		return "deleted file mode " + gitMode(before) + "\n"
	case gitMode(before) != gitMode(after):
		return "old mode " + gitMode(before) + "\nnew mode " + gitMode(after) + "\n"
	}
	return ""
}

// sideName is a file's name on the "---" or the "+++" line.
func sideName(name string, of state) string {
	switch {
	case of == absent:
		return "/dev/null"
	case strings.Contains(name, " "):
		return gitName(name) + "\t"
	}
	return gitName(name)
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
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", len(of.data))
	sum.Write(of.data)
	return [sha1.Size]byte(sum.Sum(nil))
}
