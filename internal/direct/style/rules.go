package style

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/search"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// This file writes a declaration in a stylesheet or a <style> element.

var (
	loneTag = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	// A compiler's mark of scope makes a rule its component's own, as a class does.
	particular = regexp.MustCompile(`[.#]|\[data-`)
	negation   = regexp.MustCompile(`:not\([^()]*\)`)
	anyElement = regexp.MustCompile(`\*(?::[\w-]+(?:\(.*\))?)*$`)
	state      = regexp.MustCompile(`:(?:hover|focus|active|checked|disabled|first|last|nth|empty|has|not)|\[(?:aria-|data-state|open|disabled)`)
)

// isBroad is true of a reset, and of any rule for every element of some tags.
func isBroad(selector string) bool {
	return slices.ContainsFunc(splitOutside(negation.ReplaceAllString(selector, ""), ','), func(part string) bool {
		return !particular.MatchString(part) || anyElement.MatchString(part)
	})
}

// blockOf finds the one block in the project that made a rule of the page.
func (p *planner) blockOf(position int) (block search.Block, found bool) {
	rule := p.rule(position)
	blocks := p.blocks.Blocks(rule.StyleRule, p.tag.Files())
	if len(blocks) != 1 {
		return search.Block{}, false
	}
	return blocks[0], true
}

// choosesRule says whether the winning rule is to change, or this use alone is to override it.
func (p *planner) choosesRule(position int) bool {
	rule := p.rule(position)
	sites := p.sites("style")
	switch {
	case len(sites) > 1 && p.isComponents(rule, sites[len(sites)-1].Depth):
		return p.scope(wire.StyleScopeUse) == wire.StyleScopeShared
	case len(sites) > 0 && rule.Strangers > 0:
		return p.scope(wire.StyleScopeShared) == wire.StyleScopeShared
	}
	return true
}

// isComponents tells a rule that comes with a component from one whose class is given at the use with this depth.
func (p *planner) isComponents(rule wire.StyleMatch, use int) bool {
	for _, list := range p.classLists() {
		if slices.Contains(list.names(), rule.Class) {
			return list.Depth < use
		}
	}
	return rule.Elsewhere > 0
}

// ownRule finds a rule that styles this tag alone, always, and that beats the rule at a position.
func (p *planner) ownRule(beaten int) (position int, block search.Block, found bool) {
	var own []int
	for position, rule := range p.measured.Rules[:min(beaten, len(p.measured.Rules))] {
		isPlain := rule.Selector != "" && len(splitOutside(rule.Selector, ',')) == 1 && !state.MatchString(rule.Selector)
		// A rule for this width is the place only when one for a width is to be beaten.
		fitsWidth := rule.Condition == "" || rule.Condition == p.rule(beaten).Condition
		if isPlain && fitsWidth && rule.Strangers == 0 && !isBroad(rule.Selector) && !p.isUtility(rule) && !p.isPassing(rule.Class) {
			own = append(own, position)
		}
	}
	slices.SortStableFunc(own, func(a, b int) int {
		return cmp.Or(p.rule(a).Elsewhere-p.rule(b).Elsewhere, len(p.rule(b).Properties)-len(p.rule(a).Properties))
	})
	for _, position := range own {
		block, found := p.blockOf(position)
		if found && p.choosesRule(position) {
			return position, block, true
		}
	}
	return 0, search.Block{}, false
}

// isPassing is true of a class, such as "selected", that the element has only under some condition.
func (p *planner) isPassing(class string) bool {
	holders := keeping(p.classLists(), func(list classList) bool { return slices.Contains(list.names(), class) })
	return len(holders) > 0 && !slices.ContainsFunc(holders, classList.isSteady)
}

func (p *planner) writeRule(position int, block search.Block) (edit, error) {
	raw := p.files.Get(block.File).Raw
	value, err := p.valueFor(block.File)
	if err != nil {
		return edit{}, err
	}
	if p.isImportant(position) {
		value += " !important"
	}
	p.shown.Reach = wire.StyleReach{Rule: &position}
	return edit{block.File, p.declare(raw, block, value)}, nil
}

// valueFor returns the typed value or, if just one of the project's tokens gives it, that token.
func (p *planner) valueFor(file string) (string, error) {
	isUsable := func(value string) bool {
		return !sassVariable.MatchString(value) || p.holdsSass(file) && source.HasWord(p.files.Get(file).Text, value)
	}
	if !isUsable(p.value) {
		return "", direct.Refuse("variable", text.T("style.variableElsewhere", p.value, file))
	}
	tokens := keeping(p.offered.Options, func(option wire.StyleOption) bool {
		return isToken(option.Name) && p.measured.Fits[option.Name] != nil && isUsable(option.Name)
	})
	switch {
	case isToken(p.value) || isKeyword(p.value):
	case len(tokens) == 1:
		return tokens[0].Name, nil
	default:
		for _, token := range tokens[:min(len(tokens), maxAlike)] {
			p.shown.Alike = append(p.shown.Alike, p.property+": "+token.Name)
		}
	}
	return p.value, nil
}

const maxAlike = 4

// isKeyword is true of values that no token says better.
func isKeyword(value string) bool {
	return slices.Contains(strings.Fields("0 0px auto none inherit transparent"), value)
}

func (p *planner) holdsSass(file string) bool {
	return source.Extension(file) == ".scss" || strings.Contains(p.files.Get(file).Text, `lang="scss"`)
}

// declare makes the block give the typed property a value, by the least change that reads well.
func (p *planner) declare(raw string, block search.Block, value string) []direct.Splice {
	wanted := []string{p.property}
	related := keeping(block.Statements, func(s search.Statement) bool { return overlap(s.Name, p.property) })
	// What the property wholly covers is replaced, unless a shorthand that it does not cover comes later.
	first := len(related)
	for first > 0 && covers(wanted, []string{related[first-1].Name}) {
		first--
	}
	p.shown.After = p.property + ": " + value
	if covered := related[first:]; len(covered) > 0 {
		return p.replace(raw, covered, value)
	}
	if len(related) == 0 {
		return []direct.Splice{insertAfter(raw, block, len(block.Statements)-1, p.shown.After)}
	}
	last := related[len(related)-1]
	if whole, fits := withinShorthand(last, p.property, value); fits {
		p.shown.Before, p.shown.After = last.Name+": "+last.Value, last.Name+": "+whole
		return []direct.Splice{{Start: last.ValueStart, End: last.End, Text: whole}}
	}
	return []direct.Splice{insertAfter(raw, block, slices.Index(block.Statements, last), p.shown.After)}
}

// replace keeps the last of the declarations, which is the one that wins, and takes the others out.
func (p *planner) replace(raw string, covered []search.Statement, value string) []direct.Splice {
	last := covered[len(covered)-1]
	splices := []direct.Splice{{Start: last.ValueStart, End: last.End, Text: value}}
	if last.Name != p.property {
		splices[0] = direct.Splice{Start: last.Start, End: last.End, Text: p.property + ": " + value}
	}
	var before []string
	for _, s := range covered {
		before = append(before, s.Name+": "+s.Value)
		if s != last {
			splices = append(splices, removal(raw, s.Start, s.After))
		}
	}
	p.shown.Before = strings.Join(before, "; ")
	return splices
}

// withinShorthand changes one word of `padding: 8px 16px`, or the colour that is all of a `background`.
func withinShorthand(shorthand search.Statement, name, value string) (whole string, fits bool) {
	words := splitOutside(shorthand.Value, ' ')
	wanted := propertyOf(name)
	if !isOneWord(value) || strings.ContainsAny(shorthand.Value, "!\n") || slices.ContainsFunc(words, isOperator) {
		return "", false
	}
	if shorthand.Name == "background" && name == "background-color" {
		return value, len(words) == 1 && !strings.Contains(words[0], "url(") && !strings.Contains(words[0], "gradient")
	}
	// A lone variable may stand for several sides.
	isBox := (shorthand.Name == "padding" || shorthand.Name == "margin") && (len(words) > 1 || !isToken(words[0]))
	if isBox && len(words) == 1 && axes[wanted.side] != nil {
		words = append(words, words[0])
	}
	sides := map[int][]string{2: {"block", "inline"}, 3: {"top", "inline", "bottom"}, 4: {"top", "right", "bottom", "left"}}
	at := slices.Index(sides[len(words)], wanted.side)
	if !isBox || at < 0 {
		return "", false
	}
	words[at] = value
	return strings.Join(words, " "), true
}

func isOperator(word string) bool { return strings.Trim(word, "+-*/") == "" }

// insertAfter puts a declaration after a statement, or first for the position -1, laid out as its neighbours are.
func insertAfter(raw string, block search.Block, position int, declaration string) direct.Splice {
	if position < 0 {
		return insertFirst(raw, block, declaration)
	}
	before := block.Statements[position]
	gap := gapBefore(raw, before.Start)
	if before.After == before.End {
		return insertion(before.End, ";"+gap+declaration)
	}
	at := before.After
	// A comment at the end of the line stays with its declaration.
	if strings.Contains(gap, "\n") {
		at += len(lineComment.FindString(raw[at:]))
	}
	return insertion(at, gap+declaration+";")
}

var lineComment = regexp.MustCompile(`^[ \t]*(?://[^\r\n]*|/\*[^\r\n]*?\*/)`)

func insertFirst(raw string, block search.Block, declaration string) direct.Splice {
	next := len(raw) - len(strings.TrimLeft(raw[block.Open:], " \t\r\n"))
	gap := gapBefore(raw, next)
	if strings.Contains(gap, "\n") && strings.HasPrefix(raw[next:], "}") {
		gap += "  "
	}
	return insertion(block.Open, gap+declaration+";")
}
