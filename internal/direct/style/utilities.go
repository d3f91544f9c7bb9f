package style

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/search"
	"aponta/internal/tailwind"
	"aponta/internal/wire"
)

// utilities knows which of a project's Tailwind classes are for which properties. Tailwind itself says all of it.
type utilities struct {
	tailwind *tailwind.Tailwind
	tailwind.Classes
	own      map[string]bool
	families []family
	// properties has each one that some class is for.
	properties map[string]bool
}

// family holds the classes that differ in a last number alone, and so set the same properties.
type family struct {
	names      []string
	properties []string
}

var lastNumber = regexp.MustCompile(`[\d./]+%?$`)

func newUtilities(t *tailwind.Tailwind, classes tailwind.Classes) (*utilities, error) {
	u := &utilities{tailwind: t, Classes: classes, own: map[string]bool{}, properties: map[string]bool{}}
	for _, name := range classes.Own {
		u.own[name] = true
	}
	byStem := map[string][]string{}
	var firsts []string
	for _, name := range classes.Names {
		stem := lastNumber.ReplaceAllString(name, "")
		if byStem[stem] == nil {
			firsts = append(firsts, name)
		}
		byStem[stem] = append(byStem[stem], name)
	}
	rules, err := t.CSS(firsts)
	for i, css := range rules {
		if isPlain(css) {
			f := family{names: byStem[lastNumber.ReplaceAllString(firsts[i], "")], properties: optionOf(firsts[i], css).Properties}
			u.families = append(u.families, f)
			for _, name := range f.properties {
				u.properties[name] = true
			}
		}
	}
	return u, err
}

var (
	loneClass = regexp.MustCompile(`^\.(?:\\.|[\w-])+ \{`)
	innerRule = regexp.MustCompile(`(?m)^\s+(?:[&:.]|@media).*\{$`)
)

// isPlain is true of a class that styles its own element, always. One for its children or for a state is not.
func isPlain(css string) bool { return loneClass.MatchString(css) && !innerRule.MatchString(css) }

func optionOf(name, css string) wire.StyleOption {
	option := wire.StyleOption{Name: name}
	var declared []string
	for _, d := range search.DeclarationsIn(css) {
		option.CSS += d.Name + ":" + strings.TrimSuffix(d.Value, " !important") + ";"
		if strings.HasPrefix(d.Name, "-") {
			continue
		}
		declared = append(declared, d.Name)
		// Such a value is another class's to choose, as a border's style is.
		if !strings.HasPrefix(d.Value, "var(--tw-") {
			option.Properties = append(option.Properties, d.Name)
		}
	}
	switch {
	case slices.Contains(declared, "font-size"):
		option.Properties = []string{"font-size"}
	case len(option.Properties) == 0:
		option.Properties = declared
	}
	return option
}

// rulesOf returns nothing for a project without Tailwind.
func (u *utilities) rulesOf(names ...string) ([]string, error) {
	if u == nil {
		return nil, nil
	}
	return u.tailwind.CSS(names)
}

// describe leaves out the names that are not Tailwind's.
func (u *utilities) describe(names ...string) (options []wire.StyleOption, err error) {
	rules, err := u.rulesOf(names...)
	for i, css := range rules {
		if css != "" {
			options = append(options, optionOf(names[i], css))
		}
	}
	return options, err
}

// namesFor lists the classes whose properties pass a test, the project's own first.
func (u *utilities) namesFor(passes func(properties []string) bool) []string {
	var own, stock []string
	for _, f := range u.families {
		if !passes(f.properties) {
			continue
		}
		for _, name := range f.names {
			if u.own[name] {
				own = append(own, name)
			} else {
				stock = append(stock, name)
			}
		}
	}
	return append(own, stock...)
}

// scale lists the classes that set a property, all of it and no more.
func (u *utilities) scale(name string) []string {
	wanted := []string{name}
	return u.namesFor(func(properties []string) bool { return covers(wanted, properties) && covers(properties, wanted) })
}

// candidates lists the classes that may give a value, alone or together.
func (u *utilities) candidates(t typed) []string {
	names := u.scale(t.property)
	if len(names) > 0 && isOneWord(t.value) {
		return append(names, stepsBeyond(names, t.value)...)
	}
	wanted := propertyOf(t.property)
	return u.namesFor(func(properties []string) bool {
		isSided := slices.ContainsFunc(properties, func(name string) bool {
			return propertyOf(name).base != wanted.base && propertyOf(name).side != wanted.side
		})
		return !isSided && covers([]string{t.property}, properties)
	})
}

var pixels = regexp.MustCompile(`^(-?)(\d+(?:\.\d+)?)(px|rem|)$`)

// stepsBeyond guesses at a step that Tailwind 4 takes but does not list, such as p-13. Tailwind and the page both test the guess.
func stepsBeyond(scale []string, value string) []string {
	parts := pixels.FindStringSubmatch(value)
	if parts == nil {
		return nil
	}
	number, _ := strconv.ParseFloat(parts[2], 64)
	step := number * map[string]float64{"px": 0.25, "rem": 4, "": 1}[parts[3]]
	if 2*step != float64(int(2*step)) {
		return nil
	}
	return []string{fmt.Sprintf("%s%s-%g", parts[1], prefixOf(scale), step)}
}

// prefixOf returns the longest start, up to a dash, that most of the names share.
func prefixOf(names []string) (prefix string) {
	counts := map[string]int{}
	for _, name := range names {
		words := strings.Split(strings.TrimPrefix(name, "-"), "-")
		for length := 1; length < len(words); length++ {
			counts[strings.Join(words[:length], "-")]++
		}
	}
	for _, start := range slices.Sorted(maps.Keys(counts)) {
		if 2*counts[start] > len(names) {
			prefix = start
		}
	}
	return prefix
}

// arbitrary returns the class that spells a value out: `p-[13px]`, or else `[tab-size:3]`.
func (u *utilities) arbitrary(t typed) (option wire.StyleOption, found bool, err error) {
	value := strings.NewReplacer("_", `\_`, ", ", ",", " ", "_", `"`, `'`).Replace(t.value)
	prefix, wanted := prefixOf(u.scale(t.property)), []string{t.property}
	var names []string
	for _, hint := range []string{"", "length:", "color:"} {
		names = append(names, prefix+"-["+hint+value+"]")
	}
	options, err := u.describe(append(names, "["+t.property+":"+value+"]")...)
	for _, option := range options {
		if covers(wanted, option.Properties) && covers(option.Properties, wanted) || option.Name[0] == '[' {
			return option, true, nil
		}
	}
	return wire.StyleOption{}, false, err
}

// class is a name taken apart: "md:hover:!p-4" has the variant "md:hover:" and the utility "p-4".
type class struct {
	variant, utility string
	// before and after hold the "!" of an important class, which Tailwind 3 and 4 put on different sides.
	before, after string
}

func classOf(name string) class {
	parts := splitOutside(name, ':')
	last := parts[len(parts)-1]
	c := class{variant: strings.TrimSuffix(name, last), utility: strings.Trim(last, "!")}
	if strings.HasPrefix(last, "!") {
		c.before = "!"
	}
	if strings.HasSuffix(last, "!") {
		c.after = "!"
	}
	return c
}

func (c class) String() string { return c.variant + c.before + c.utility + c.after }
