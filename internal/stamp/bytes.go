package stamp

import (
	"math/bits"
	"unicode/utf8"
)

// byteSet has a 1 for each of its members.
type byteSet [256]uint8

// setOf and allBut stay calls, or their loops would have the WebAssembly host
// optimise the whole of the package's initialiser.
//
//go:noinline
func setOf(members string) (set byteSet) {
	for i := range len(members) {
		set[members[i]] = 1
	}
	return set
}

//go:noinline
func allBut(members string) byteSet {
	set := setOf(members)
	for i := range set {
		set[i] ^= 1
	}
	return set
}

// next returns the position of the first member at or after from, or len(src).
func (set *byteSet) next(src string, from int) (pos int) {
	pos, _ = set.find(src, from)
	return pos
}

// find is next, and also returns the member, or 0 at the end.
// It takes eight bytes a step because jumps are what Go's WebAssembly is slow at.
func (set *byteSet) find(src string, from int) (int, byte) {
	for ; from+8 <= len(src); from += 8 {
		b := src[from : from+8]
		hits := uint(set[b[0]]) | uint(set[b[1]])<<1 | uint(set[b[2]])<<2 | uint(set[b[3]])<<3 |
			uint(set[b[4]])<<4 | uint(set[b[5]])<<5 | uint(set[b[6]])<<6 | uint(set[b[7]])<<7
		if hits != 0 {
			first := bits.TrailingZeros64(uint64(hits)) & 7
			return from + first, b[first]
		}
	}
	for ; from < len(src); from++ {
		if set.has(src[from]) {
			return from, src[from]
		}
	}
	return len(src), 0
}

func (set *byteSet) has(b byte) bool { return set[b] != 0 }

const (
	spaces    = " \t\r\n\v\f"
	wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"
	bom       = "\uFEFF"
)

var (
	space    = setOf(spaces)
	notSpace = allBut(spaces)
	word     = setOf(wordBytes)
	notWord  = allBut(wordBytes)
)

func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

// isWideSpace reports whether JavaScript takes r, which is not ASCII, for white space.
func isWideSpace(r rune) bool {
	switch r {
	case 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF:
		return true
	}
	return 0x2000 <= r && r <= 0x200A
}

// wideRune describes the character, not ASCII, that starts text. Outside
// literals it can only be white space or part of a name.
func wideRune(text string) (size int, isSpace bool) {
	r, size := utf8.DecodeRuneInString(text)
	return size, isWideSpace(r)
}

// lastWideRune is wideRune for the character that ends text.
func lastWideRune(text string) (size int, isSpace bool) {
	r, size := utf8.DecodeLastRuneInString(text)
	return size, isWideSpace(r)
}

var upper = setOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ")

// lowerASCII spares the WebAssembly file the Unicode tables of strings.ToLower.
func lowerASCII(name string) string {
	if upper.next(name, 0) == len(name) {
		return name
	}
	letters := []byte(name)
	for i, b := range letters {
		letters[i] = lowered(b)
	}
	return string(letters)
}

func lowered(b byte) byte { return b | upper[b]<<5 }
