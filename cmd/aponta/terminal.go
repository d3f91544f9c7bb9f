package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
)

// isTerminal is also true of the null device, where nothing is lost by it.
func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// isControl reports whether a character can drive a terminal, or reorder the text around it.
func isControl(char rune) bool {
	return char != '\n' && char != '\t' && unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func codeOf(char rune) string { return fmt.Sprintf("<%U>", char) }

// copyPrintable copies text with each control character shown by its code. The
// carriage return of a Windows line ending is dropped.
func copyPrintable(to io.Writer, from io.Reader) error {
	in := bufio.NewReader(from)
	out := bufio.NewWriter(to)
	for {
		char, _, err := in.ReadRune()
		switch {
		case errors.Is(err, io.EOF):
			return out.Flush()
		case err != nil, char == '\r' && isAtNewline(in):
		case isControl(char):
			_, err = out.WriteString(codeOf(char))
		default:
			_, err = out.WriteRune(char)
		}
		if err != nil {
			return err
		}
	}
}

func isAtNewline(in *bufio.Reader) bool {
	next, _ := in.Peek(1)
	return string(next) == "\n"
}

// printable keeps a file's, an agent's or a page's words from driving the terminal.
func printable(words string) string {
	var shown strings.Builder
	// Neither side can fail.
	_ = copyPrintable(&shown, strings.NewReader(words))
	return shown.String()
}

// printableName also keeps a name from starting a line or a column of its own.
func printableName(name string) string {
	return printable(strings.NewReplacer("\n", codeOf('\n'), "\t", codeOf('\t')).Replace(name))
}

// printableJSON escapes the controls that JSON lets through, which leaves its meaning as it is.
func printableJSON(encoded string) string {
	var escaped strings.Builder
	for _, char := range encoded {
		if isControl(char) {
			fmt.Fprintf(&escaped, `\u%04x`, char)
		} else {
			escaped.WriteRune(char)
		}
	}
	return escaped.String()
}
