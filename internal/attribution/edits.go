package attribution

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"

	"aponta/internal/request"
)

const byteOrderMark = "\uFEFF"

// Apply returns a file as edits leave it, and whether they all fit.
func Apply(version Version, edits ...request.Edit) (Version, bool) {
	for _, edit := range edits {
		if edit.Delete {
			version = Version{}
			continue
		}
		edited, fits := applyToText(decode(version.Data), edit)
		if !fits {
			return version, false
		}
		version = Version{Exists: true, Mode: version.Mode, Data: encodeLike(version.Data, edited)}
	}
	return version, true
}

func applyToText(text string, edit request.Edit) (string, bool) {
	switch {
	case edit.Content != nil:
		return decode([]byte(*edit.Content)), true
	case edit.Replace != nil:
		return applyReplacement(text, *edit.Replace)
	}
	return applyPatch(text, edit.Patch)
}

func replacesAll(edit request.Edit) bool { return edit.Content != nil || edit.Delete }

// isVague reports whether an edit names a file and nothing more.
func isVague(edit request.Edit) bool {
	return !replacesAll(edit) && edit.Replace == nil && edit.Patch == ""
}

func applyReplacement(text string, swap request.Replacement) (string, bool) {
	old := normalizeText(swap.Old)
	if old == "" {
		return normalizeText(swap.New), text == ""
	}
	count := 1
	if swap.All {
		count = -1
	}
	return strings.Replace(text, old, normalizeText(swap.New), count), strings.Contains(text, old)
}

// decode gives a file's text as agents' edit tools report it.
func decode(data []byte) string {
	var order binary.ByteOrder
	switch {
	case len(data)%2 != 0:
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	}
	if order == nil {
		return normalizeText(string(data))
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return normalizeText(string(utf16.Decode(units)))
}

// normalizeText drops what agents' edit tools neither report nor treat alike: a byte
// order mark and the style of line ending.
func normalizeText(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
}

// encodeLike gives text the mark and the line endings of model, so that the two merge line by line.
func encodeLike(model []byte, text string) []byte {
	if bytes.Contains(model, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(model, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	return []byte(text)
}
