package source

import (
	"iter"
	"strings"
	"unicode"
)

// HasWord reports whether word is in s and is not part of a longer name.
func HasWord(s, word string) bool {
	for at := range Occurrences(s, word) {
		end := at + len(word)
		startsClear := at == 0 || !IsNameByte(word[0]) || !IsNameByte(s[at-1])
		if startsClear && (end == len(s) || !IsNameByte(s[end])) {
			return true
		}
	}
	return false
}

// IsNameByte reports whether b can be part of a tag's, a class's or a variable's name.
func IsNameByte(b byte) bool {
	return b == '_' || b == '-' || b >= 0x80 || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
}

// Occurrences yields each offset of part in s.
func Occurrences(s, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; part != ""; at += len(part) {
			next := strings.Index(s[at:], part)
			at += next
			if next < 0 || !yield(at) {
				return
			}
		}
	}
}
