package style

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// This file chooses the Tailwind classes that say a value.

// utility is a class that is to be added.
type utility struct {
	name       string
	properties []string
	// longhands are those that it must win. It has none if it waits for a state or a width.
	longhands []string
}

// utilitiesForValue returns the fewest classes of the project's that give the typed value, or else one that spells it out.
func (p *planner) utilitiesForValue() ([]utility, error) {
	fitting := keeping(p.offered.Options, func(option wire.StyleOption) bool {
		return !isToken(option.Name) && len(p.measured.Fits[option.Name]) > 0 && !p.fitsByChance(option)
	})
	var chosen []utility
	for missing := p.measured.Changed; len(missing) > 0; {
		useful := keeping(fitting, func(option wire.StyleOption) bool { return intersects(p.measured.Fits[option.Name], missing) })
		if len(useful) == 0 {
			return p.spelledOut()
		}
		best := p.bestOf(useful)
		longhands := p.measured.Fits[best.Name]
		chosen = append(chosen, utility{name: best.Name, properties: best.Properties, longhands: longhands})
		missing = keeping(missing, func(name string) bool { return !slices.Contains(longhands, name) })
	}
	if len(chosen) > 1 {
		p.shown.Alike = nil
	}
	return chosen, nil
}

// bestOf prefers the class that sets most, then one that is named as the value was typed, then the project's token.
// Where several tokens tie, the value does not say which is meant, so a name from Tailwind's palette is safer.
func (p *planner) bestOf(options []wire.StyleOption) wire.StyleOption {
	reach := func(option wire.StyleOption) int { return len(p.measured.Fits[option.Name]) }
	most := reach(slices.MaxFunc(options, func(a, b wire.StyleOption) int { return reach(a) - reach(b) }))
	options = keeping(options, func(option wire.StyleOption) bool { return reach(option) == most })
	isOwn := func(option wire.StyleOption) bool { return p.utilities.own[option.Name] }
	tokensTie := len(keeping(options, isOwn)) > 1
	slices.SortStableFunc(options, func(a, b wire.StyleOption) int {
		return cmp.Or(
			firstIf(p.isNamedAsTyped(a), p.isNamedAsTyped(b)),
			firstIf(isOwn(a) != tokensTie, isOwn(b) != tokensTie),
			firstIf(a.Name[0] != '-', b.Name[0] != '-'),
			firstIf(slices.Contains(a.Properties, p.property), slices.Contains(b.Properties, p.property)),
			firstIf(p.isListed(a), p.isListed(b)),
			len(a.Name)-len(b.Name),
		)
	})
	others := keeping(options[1:], isOwn)
	for _, option := range others[:min(len(others), maxAlike)] {
		p.shown.Alike = append(p.shown.Alike, option.Name)
	}
	return options[0]
}

func (p *planner) isNamedAsTyped(option wire.StyleOption) bool {
	variable, isVariable := strings.CutSuffix(p.value, ")")
	if isVariable && cssVariable.MatchString(p.value) {
		return strings.Contains(option.CSS, variable+")") || strings.Contains(option.CSS, variable+",")
	}
	return lastNumber.FindString(p.value) != p.value && strings.HasSuffix(option.Name, "-"+p.value)
}

func (p *planner) isListed(option wire.StyleOption) bool {
	return slices.Contains(p.utilities.Names, option.Name)
}

var contextual = regexp.MustCompile(`inherit|currentcolor|\d(?:[dsl]?v[wh]|lh|ch|em)\b`)

// fitsByChance is true of a class that gives the value only here and now, as `w-screen` gives 1280px.
func (p *planner) fitsByChance(option wire.StyleOption) bool {
	main, _, _ := strings.Cut(strings.ToLower(option.CSS), "line-height:var(")
	term := strings.TrimLeft(contextual.FindString(main), "0123456789")
	return term != "" && !strings.Contains(strings.ToLower(p.value), term)
}

func (p *planner) spelledOut() ([]utility, error) {
	p.shown.Alike = nil
	t := typed{property: p.property, value: p.tokens.resolve(p.value)}
	option, found, err := p.utilities.arbitrary(t)
	if err == nil && !found {
		err = direct.Refuse("no-class", text.T("style.noClass", p.property+": "+p.value))
	}
	longhands := slices.Collect(maps.Keys(p.measured.Values))
	return []utility{{name: option.Name, properties: []string{p.property}, longhands: longhands}}, err
}

// typedUtilities describes the typed classes that the element lacks. One from a stylesheet has no properties.
func (p *planner) typedUtilities() (typed []utility, err error) {
	for _, name := range p.classes {
		if slices.Contains(p.measured.Classes, name) && !intersects(p.measured.Fits[name], p.measured.Changed) {
			continue
		}
		u := utility{name: name, longhands: p.measured.Fits[name]}
		options, err := p.utilities.describe(name)
		if err != nil {
			return nil, err
		}
		if len(options) > 0 {
			u.properties = options[0].Properties
		}
		typed = append(typed, u)
	}
	return typed, nil
}
