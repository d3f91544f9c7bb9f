package stamp

import (
	"math/bits"
	"strings"
)

// place is a line and a column, both from 1. Only LF ends a line, as for git,
// and columns count UTF-16 units, as for editors.
type place struct{ line, column int }

// cursor converts byte positions, taken in rising order, to places and UTF-16 offsets.
type cursor struct {
	src string
	pos int
	// offset and lineStart are in UTF-16 units.
	offset, lineStart int
	line              int
}

func newCursor(src string) cursor {
	c := cursor{src: src, line: 1}
	if strings.HasPrefix(src, bom) {
		c.lineStart = 1
	}
	return c
}

func (c *cursor) placeOf(pos int) place {
	c.moveTo(pos)
	return place{c.line, c.offset - c.lineStart + 1}
}

func (c *cursor) moveTo(pos int) {
	for c.pos < pos {
		c.skipASCII(pos)
		if c.pos < pos {
			c.skipByte()
		}
	}
}

// skipASCII moves towards end, eight bytes a step, while those are all ASCII.
func (c *cursor) skipASCII(end int) {
	const (
		ones  = 0x0101010101010101
		highs = 0x80 * ones
	)
	src, pos, line, lineStart := c.src, c.pos, c.line, c.lineStart
	shift := c.offset - pos
	for pos < end && pos+8 <= len(src) {
		size := min(end-pos, 8)
		chunk := eightBytes(src[pos:pos+8]) & (^uint64(0) >> (uint(64-8*size) & 63))
		if chunk&highs != 0 {
			break
		}
		// Adding 0x7F sets a byte's high bit unless the XOR has made it zero.
		feeds := ^((chunk ^ '\n'*ones) + 0x7F*ones) & highs
		line += bits.OnesCount64(feeds)
		if afterLast := shift + pos + bits.Len64(feeds)>>3; feeds != 0 {
			lineStart = afterLast
		}
		pos += size
	}
	c.pos, c.offset, c.line, c.lineStart = pos, pos+shift, line, lineStart
}

func eightBytes(b string) uint64 {
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

func (c *cursor) skipByte() {
	b := c.src[c.pos]
	c.pos++
	c.offset += unitsOf(b)
	if b == '\n' {
		c.line, c.lineStart = c.line+1, c.offset
	}
}

// unitsOf returns how many UTF-16 units the character that starts with b takes,
// and 0 for a byte that continues one.
func unitsOf(b byte) int {
	switch {
	case b >= 0xF0:
		return 2
	case b&0xC0 == 0x80:
		return 0
	}
	return 1
}

// extraBytes returns how much longer text is in UTF-8 than in UTF-16 units.
func extraBytes(text string) int {
	c := cursor{src: text}
	c.moveTo(len(text))
	return len(text) - c.offset
}
