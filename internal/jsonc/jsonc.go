// Package jsonc adds to a settings file, which may have comments, a byte order
// mark and CRLF line endings. All other bytes stay as they are.
package jsonc

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"

	"aponta/internal/text"
)

// AddElement appends element to the list at a top-level key, unless isSame
// accepts one that is there.
func AddElement(config []byte, key, element string, isSame func(hujson.Value) bool) ([]byte, error) {
	return add(config, key, "["+element+"]", func(body []byte, list hujson.Value) ([]byte, error) {
		array, ok := list.Value.(*hujson.Array)
		switch {
		case !ok:
			return nil, text.T("jsonc.notList", key)
		case slices.ContainsFunc(array.Elements, isSame):
			return body, nil
		case len(array.Elements) == 0:
			return appendTo(body, list, nil, element), nil
		}
		return appendTo(body, list, &array.Elements[len(array.Elements)-1], element), nil
	})
}

// ReplaceElements puts element in the place of those that matches accepts, in the
// list at a top-level key. A file with no such list comes back as it is.
func ReplaceElements(config []byte, key, element string, matches func(hujson.Value) bool) []byte {
	body := bytes.TrimPrefix(config, []byte("\uFEFF"))
	markLength := len(config) - len(body)
	top, err := hujson.Parse(slices.Concat(body, newline(body)))
	list, _, _ := lookUp(top, key)
	if err != nil || list == nil {
		return config
	}
	array, ok := list.Value.(*hujson.Array)
	if !ok {
		return config
	}
	for _, old := range slices.Backward(array.Elements) {
		if matches(old) {
			config = slices.Concat(config[:markLength+old.StartOffset], []byte(element), config[markLength+old.EndOffset:])
		}
	}
	return config
}

// AddMember sets name to value in the object at a top-level key, unless it is set.
func AddMember(config []byte, key, name, value string) ([]byte, error) {
	member := strconv.Quote(name) + ": " + value
	return add(config, key, "{ "+member+" }", func(body []byte, parent hujson.Value) ([]byte, error) {
		found, last, ok := lookUp(parent, name)
		switch {
		case !ok:
			return nil, text.T("jsonc.notObject", key)
		case found != nil:
			return body, nil
		}
		return appendTo(body, parent, last, member), nil
	})
}

// add sets key to fresh or, if key is there, leaves the change to extend.
func add(config []byte, key, fresh string, extend func(body []byte, at hujson.Value) ([]byte, error)) ([]byte, error) {
	body := bytes.TrimPrefix(config, []byte("\uFEFF"))
	mark, member, lineEnd := config[:len(config)-len(body)], strconv.Quote(key)+": "+fresh, newline(body)
	// A last line that is a comment parses only with its line ending.
	padded := slices.Concat(body, lineEnd)
	if _, err := hujson.Parse(slices.Concat(padded, []byte("{}"))); err == nil {
		// There are only comments, if anything.
		if len(body) > 0 && !bytes.HasSuffix(body, []byte("\n")) {
			body = padded
		}
		return slices.Concat(mark, body, bytes.ReplaceAll([]byte("{\n  "+member+"\n}\n"), []byte("\n"), lineEnd)), nil
	}
	top, err := hujson.Parse(padded)
	if err != nil {
		return nil, err
	}
	found, last, ok := lookUp(top, key)
	switch {
	case !ok:
		return nil, text.T("jsonc.notSettings")
	case found == nil:
		return slices.Concat(mark, appendTo(body, top, last, member)), nil
	}
	body, err = extend(body, *found)
	if err != nil {
		return nil, err
	}
	return slices.Concat(mark, body), nil
}

// lookUp returns the values of an object's member name and of its last member.
func lookUp(parent hujson.Value, name string) (found, last *hujson.Value, isObject bool) {
	object, ok := parent.Value.(*hujson.Object)
	if !ok {
		return nil, nil, false
	}
	for i, member := range object.Members {
		last = &object.Members[i].Value
		if StringOf(member.Name) == name {
			found = last
		}
	}
	return found, last, true
}

// StringOf returns "" for any other kind of value than a string.
func StringOf(value hujson.Value) string {
	if literal, ok := value.Value.(hujson.Literal); ok && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

func newline(source []byte) []byte {
	if bytes.Contains(source, []byte("\r\n")) {
		return []byte("\r\n")
	}
	return []byte("\n")
}

// appendTo adds an entry to an object or array, after last and its comments,
// and laid out like it.
func appendTo(source []byte, container hujson.Value, last *hujson.Value, entry string) []byte {
	end := len(bytes.TrimRight(source[:container.EndOffset-1], " \t\r\n"))
	var gap []byte
	switch multiline := bytes.Contains(source[container.StartOffset:container.EndOffset], []byte("\n")); {
	case multiline && last != nil:
		gap = slices.Concat(newline(source), indentAt(source, last.StartOffset))
	case multiline:
		gap = slices.Concat(newline(source), indentAt(source, container.StartOffset), []byte("  "))
	case last != nil:
		gap = []byte(" ")
	}
	switch {
	case last == nil:
		return slices.Concat(source[:end], gap, []byte(entry), source[end:])
	case last.AfterExtra != nil: // This is how hujson marks a trailing comma.
		return slices.Concat(source[:end], gap, []byte(entry+","), source[end:])
	}
	return slices.Concat(source[:last.EndOffset], []byte(","), source[last.EndOffset:end], gap, []byte(entry), source[end:])
}

func indentAt(source []byte, offset int) []byte {
	line := source[bytes.LastIndexByte(source[:offset], '\n')+1:]
	return line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
}
