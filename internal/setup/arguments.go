package setup

import (
	"slices"
	"strings"
)

// options are a command's options by name, each with its values. One that takes no value has an empty one.
type options map[string][]string

// all returns the values given under any of these names.
func (o options) all(names ...string) []string {
	var values []string
	for _, name := range names {
		values = append(values, o[name]...)
	}
	return values
}

// takeLeading notes the options at the start of words, and returns the rest. valued lists those that take the next word.
func (o options) takeLeading(words []string, valued string) []string {
	for len(words) > 0 && isOption(words[0]) && words[0] != "--" {
		name, value, joined := strings.Cut(words[0], "=")
		words = words[1:]
		if !joined && len(words) > 0 && !isOption(words[0]) && listed(valued, name) {
			value = words[0]
			words = words[1:]
		}
		o[name] = append(o[name], value)
	}
	return words
}

// splitArguments takes options from anywhere before "--". What follows that is passed on.
func splitArguments(words []string, valued string) (given options, plain, passedOn []string) {
	given = options{}
	for {
		words = given.takeLeading(words, valued)
		switch {
		case len(words) == 0:
			return given, plain, nil
		case words[0] == "--":
			return given, plain, words[1:]
		}
		plain = append(plain, words[0])
		words = words[1:]
	}
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

// listed reports whether word is in a list that is parted by spaces.
func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

func withoutDashes(words []string) []string {
	if len(words) > 0 && words[0] == "--" {
		return words[1:]
	}
	return words
}
