package style

import (
	"cmp"
	"slices"
	"strings"
)

// This file compares CSS properties by their names. Which of them wins on an element is for the page to say.

// property is a name taken apart: "border-top-color" is the side "top" of "border-color".
type property struct{ base, side string }

var sideWords = strings.Fields("top right bottom left inline block start end x y row column")

func propertyOf(name string) property {
	if strings.HasPrefix(name, "--") {
		return property{base: name}
	}
	var base, side []string
	for word := range strings.SplitSeq(name, "-") {
		if slices.Contains(sideWords, word) {
			side = append(side, word)
		} else {
			base = append(base, word)
		}
	}
	return property{base: cmp.Or(strings.Join(base, "-"), "inset"), side: strings.Join(side, "-")}
}

var axes = map[string][]string{"inline": {"left", "right"}, "block": {"top", "bottom"}}

// shorthands lists the parts of those that are more than one value for each side.
var shorthands = map[string]string{
	"background":      "background-color background-image background-position background-size background-repeat",
	"border":          "border-width border-style border-color",
	"outline":         "outline-width outline-style outline-color",
	"font":            "font-family font-size font-weight font-style line-height",
	"flex":            "flex-grow flex-shrink flex-basis",
	"text-decoration": "text-decoration-line text-decoration-style text-decoration-color text-decoration-thickness",
}

func (p property) hasPart(other property) bool {
	return slices.Contains(strings.Fields(shorthands[p.base]), other.base)
}

// sets reports whether setting p sets all of other.
func (p property) sets(other property) bool {
	hasSide := p.side == "" || p.side == other.side || slices.Contains(axes[p.side], other.side) ||
		axes[p.side] != nil && strings.HasPrefix(other.side, p.side+"-")
	return hasSide && (p.base == other.base || p.hasPart(other))
}

// covers reports whether the properties together set all that others do.
func covers(properties, others []string) bool {
	isSet := func(other property) bool {
		return slices.ContainsFunc(properties, func(name string) bool { return propertyOf(name).sets(other) })
	}
	return len(others) > 0 && !slices.ContainsFunc(others, func(name string) bool {
		other := propertyOf(name)
		ends := axes[other.side]
		return !isSet(other) && (ends == nil || !isSet(property{other.base, ends[0]}) || !isSet(property{other.base, ends[1]}))
	})
}

// overlap reports whether two properties can set the same thing.
func overlap(a, b string) bool {
	p, q := propertyOf(a), propertyOf(b)
	isKin := p.base == q.base || p.hasPart(q) || q.hasPart(p)
	q.base = p.base
	return isKin && (p.sets(q) || q.sets(p))
}

func intersects(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

// keeping returns the items that pass a test, in a new slice.
func keeping[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}
