package snapshot

import (
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

const (
	base85Digits     = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	literalLineBytes = 52
)

// writeGitLiteral writes one side of a binary patch. Errors are left to out to keep.
func writeGitLiteral(out io.Writer, data []byte) {
	fmt.Fprintf(out, "literal %d\n", len(data))
	lines := &literalLines{out: out}
	// A large binary is most often compressed already, and git too takes the fastest level.
	deflater, _ := zlib.NewWriterLevel(lines, zlib.BestSpeed)
	_, _ = deflater.Write(data)
	deflater.Close()
	if len(lines.pending) > 0 {
		_ = lines.flush()
	}
	fmt.Fprintln(out)
}

// literalLines writes bytes in git's base 85, each line led by a letter for its length.
type literalLines struct {
	out           io.Writer
	pending, line []byte
}

func (l *literalLines) Write(data []byte) (int, error) {
	for at := 0; at < len(data); {
		taken := min(literalLineBytes-len(l.pending), len(data)-at)
		l.pending = append(l.pending, data[at:at+taken]...)
		at += taken
		if len(l.pending) < literalLineBytes {
			break
		}
		if err := l.flush(); err != nil {
			return at, err
		}
	}
	return len(data), nil
}

func (l *literalLines) flush() error {
	l.line = append(l.line[:0], base85Digits[9+len(l.pending)])
	for group := range slices.Chunk(l.pending, 4) {
		l.line = appendBase85(l.line, group)
	}
	l.line = append(l.line, '\n')
	l.pending = l.pending[:0]
	_, err := l.out.Write(l.line)
	return err
}

func appendBase85(line, group []byte) []byte {
	var padded [4]byte
	copy(padded[:], group)
	value := binary.BigEndian.Uint32(padded[:])
	var encoded [5]byte
	for at := len(encoded) - 1; at >= 0; at-- {
		encoded[at] = base85Digits[value%85]
		value /= 85
	}
	return append(line, encoded[:]...)
}
