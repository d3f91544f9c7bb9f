package style

import (
	"maps"
	"slices"
	"strings"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// idiom is how one app says its styles.
type idiom struct {
	pickID string
	// names lists the project's files, and sheets those that may hold styles.
	names, sheets []string
	tokens        *tokens
	// utilities is nil without Tailwind. If the project has one that failed to load, unloaded says why.
	utilities *utilities
	unloaded  error
}

func (i *idiom) isProperty(name string) bool {
	return i.utilities == nil || i.utilities.properties[name] || i.tokens.uses[kindOf(name)] != nil || shorthands[name] != ""
}

func (i *idiom) scales(properties []string) (wire.StyleScales, error) {
	scales := wire.StyleScales{Scales: map[string][]wire.StyleOption{}, Classes: i.utilities != nil}
	for _, name := range properties {
		options := i.tokens.scale(name)
		if i.utilities != nil {
			var err error
			options, err = i.utilities.describe(i.utilities.scale(name)...)
			if err != nil {
				return scales, err
			}
		}
		scales.Scales[name] = append([]wire.StyleOption{}, options...)
	}
	return scales, nil
}

// offer says what the words mean, and which of the project's classes and tokens may say the same.
func (i *idiom) offer(t typed) (offer wire.StyleOffer, err error) {
	if t.property == "" {
		return i.offerClasses(t.classes)
	}
	value := i.tokens.resolve(t.value)
	if value == "" {
		return offer, text.T("style.unknownVariable", t.value)
	}
	offer.Wanted = wire.StyleOption{Name: t.value, CSS: t.property + ":" + value, Properties: []string{t.property}}
	offer.Options = keeping(i.tokens.scale(t.property), func(option wire.StyleOption) bool { return isToken(option.Name) })
	if i.utilities != nil {
		classes, err := i.utilities.describe(i.utilities.candidates(t)...)
		offer.Options = append(offer.Options, classes...)
		return offer, err
	}
	return offer, nil
}

// offerClasses wants only what the classes with no variant say, since the others may wait for a state or a width.
func (i *idiom) offerClasses(names []string) (offer wire.StyleOffer, err error) {
	offer.Wanted.Properties = []string{}
	options, err := i.utilities.describe(names...)
	for _, option := range options {
		rules, _ := i.utilities.rulesOf(option.Name)
		if len(rules) > 0 && isPlain(rules[0]) {
			offer.Options = append(offer.Options, option)
			offer.Wanted.CSS += option.CSS
			offer.Wanted.Properties = append(offer.Wanted.Properties, option.Properties...)
		}
	}
	return offer, err
}

const maxCompletions = 6

// complete returns whole texts for the field that go on from the words.
func (i *idiom) complete(words string) []string {
	name, value, isDeclaration := strings.Cut(words, ":")
	if isDeclaration && i.isProperty(strings.TrimSpace(name)) {
		var known []string
		for _, option := range i.tokens.scale(strings.TrimSpace(name)) {
			known = append(known, option.Name)
		}
		value = strings.TrimSpace(value)
		if value != "" {
			known = append(known, i.tokens.variables...)
		}
		return completions(name+": ", value, known, func(whole string) bool {
			return strings.HasPrefix(whole, value) || isToken(whole) && strings.Contains(whole, value) && !lastNumber.MatchString(value)
		})
	}
	last := classOf(words[strings.LastIndex(words, " ")+1:]).utility
	if last == "" {
		return nil
	}
	known := slices.Concat(i.tokens.classes, slices.Sorted(maps.Keys(i.tokens.properties)))
	if i.utilities != nil {
		known = slices.Concat(i.utilities.Own, i.utilities.Names, known)
	}
	return completions(strings.TrimSuffix(words, last), last, known, func(whole string) bool { return strings.HasPrefix(whole, last) })
}

// completions has none for a word that is whole already, so that the list does not cover what Enter will write.
func completions(before, begun string, known []string, goesOn func(string) bool) (texts []string) {
	if slices.Contains(known, begun) {
		return nil
	}
	for _, whole := range known {
		if len(texts) < maxCompletions && goesOn(whole) && !slices.Contains(texts, before+whole) {
			texts = append(texts, before+whole)
		}
	}
	return texts
}
