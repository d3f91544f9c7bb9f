package style

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/search"
	"aponta/internal/syntax"
	"aponta/internal/text"
	"aponta/internal/trace"
	"aponta/internal/wire"
)

// This file writes a style attribute, be it a text or an object.

// writeInline changes the inline declaration that wins, or adds one if winner has none.
func (p *planner) writeInline(winner wire.StyleMatch) (edit, error) {
	sites := p.sites("style")
	if len(sites) == 0 {
		return edit{}, refuseUnplaced()
	}
	if sassVariable.MatchString(p.value) {
		return edit{}, direct.Refuse("variable", text.T("style.variableElsewhere", p.value, sites[0].File))
	}
	p.shown.After = p.property + ": " + p.value
	use := sites[len(sites)-1]
	wins := winsOf(winner, p.measured.Changed)
	if len(wins) == 0 {
		if len(sites) > 1 && p.scope(wire.StyleScopeUse) == wire.StyleScopeShared {
			use = sites[0]
		}
		return p.addInline(use)
	}
	holder, found := p.inlineHolder(sites, wins[0].Name)
	if !found {
		return edit{}, refuseComputedStyle()
	}
	if holder.Depth < use.Depth && p.scope(wire.StyleScopeUse) == wire.StyleScopeUse {
		return p.addInline(use)
	}
	p.shown.Reach = p.reachOf(holder.Depth)
	if holder.Node.Is(syntax.Attribute) {
		return p.writeInText(holder.File, holder.Node.Child(0))
	}
	return p.writeInObject(holder)
}

func refuseComputedStyle() error { return direct.Refuse("computed", text.T("style.computedStyle")) }

// inlineHolder returns the one literal in an object that gives a winning property, or the attribute whose text does.
func (p *planner) inlineHolder(sites []trace.Site, winner string) (holder trace.Written, found bool) {
	// The browser joins and splits shorthands, so the source may have either name.
	for _, name := range []string{p.property, winner, propertyOf(winner).base} {
		values := p.tracer.StyleValues(p.tag, camelCase(name))
		if len(values) == 0 {
			values = p.tracer.StyleValues(p.tag, name)
		}
		if len(values) > 0 {
			return values[0], len(values) == 1 && isStyleLiteral(values[0].Node)
		}
	}
	for _, site := range slices.Backward(sites) {
		for _, attribute := range attributesOf(site.Node, "style") {
			value := attribute.Child(0)
			if value.Is(syntax.String) && slices.ContainsFunc(search.DeclarationsIn(value.Name), func(d search.Statement) bool { return overlap(d.Name, winner) }) {
				return trace.Written{File: site.File, Node: attribute, Depth: site.Depth}, true
			}
		}
	}
	return trace.Written{}, false
}

// isStyleLiteral is false of a literal that is reached by a name, as that may be used for anything else too.
func isStyleLiteral(literal *syntax.Node) bool {
	outer := literal.Parent
	for outer != nil && !outer.Is(syntax.Attribute) && !outer.Is(syntax.Function) {
		outer = outer.Parent
	}
	isLiteral := literal.Is(syntax.String) || literal.Is(syntax.Number)
	return isLiteral && literal.Parent.Is(syntax.Property) && outer.Is(syntax.Attribute) && outer.Name == "style"
}

func (p *planner) addInline(site trace.Site) (edit, error) {
	p.shown.Reach = p.reachOf(site.Depth)
	raw := p.files.Get(site.File).Raw
	attributes := attributesOf(site.Node, "style")
	for _, attribute := range attributes {
		switch value := attribute.Child(0); {
		case value.Is(syntax.String):
			return p.writeInText(site.File, value)
		case value.Is(syntax.Object):
			return p.addToObject(site.File, value)
		}
	}
	switch {
	case len(attributes) > 0:
		return edit{}, refuseComputedStyle()
	case isScript(site.File):
		return edit{site.File, []direct.Splice{addAttribute(raw, site, "style={{ "+p.member(site.File)+" }}")}}, nil
	}
	return edit{site.File, []direct.Splice{addAttribute(raw, site, textAttribute(raw, "style", p.property+": "+p.value))}}, nil
}

// writeInText treats the text of a style attribute as the block of a rule.
func (p *planner) writeInText(file string, literal *syntax.Node) (edit, error) {
	raw := p.files.Get(file).Raw
	quote := raw[literal.Start-1]
	written := raw[literal.Start:literal.End]
	// With an escape or an entity in it, its semicolons are not all that they seem.
	if quote != '"' && quote != '\'' || strings.ContainsAny(written, `&\`) || raw[literal.Start-2] != '=' {
		return edit{}, refuseComputedStyle()
	}
	splices := p.declare(written, search.BlockIn(written), inQuotes(p.value, quote))
	for i := range splices {
		splices[i].Start += literal.Start
		splices[i].End += literal.Start
	}
	if strings.TrimSpace(written) == "" {
		splices[0].Text = strings.TrimSpace(splices[0].Text)
	}
	return edit{file, splices}, nil
}

func (p *planner) writeInObject(holder trace.Written) (edit, error) {
	literal, member := holder.Node, holder.Node.Parent
	if member.Name != p.property && member.Name != camelCase(p.property) {
		return p.addToObject(holder.File, member.Parent)
	}
	return p.replaceMember(holder.File, literal)
}

func (p *planner) replaceMember(file string, literal *syntax.Node) (edit, error) {
	raw := p.files.Get(file).Raw
	splice := direct.Splice{Start: literal.Start, End: literal.End}
	switch number, isNumber := p.asNumber(); {
	case literal.Is(syntax.String):
		splice.Text = direct.SpellingOf(file, raw, literal).Escape(inQuotes(p.value, raw[literal.Start-1]))
	case !literal.Is(syntax.Number):
		return edit{}, refuseComputedStyle()
	case isNumber:
		splice.Text = number
	default:
		splice.Text = scriptString(file, raw, p.value)
	}
	p.shown.Before = p.property + ": " + literal.Name
	return edit{file, []direct.Splice{splice}}, p.requireSpellable(file)
}

// addToObject puts the property last, where it wins.
func (p *planner) addToObject(file string, object *syntax.Node) (edit, error) {
	raw := p.files.Get(file).Raw
	for _, name := range []string{p.property, camelCase(p.property)} {
		if present := object.Named(syntax.Property, name); present != nil {
			return p.replaceMember(file, present.Child(0))
		}
	}
	if len(object.Children) == 0 {
		return edit{file, []direct.Splice{insertion(object.Start+1, " "+p.member(file)+" ")}}, p.requireSpellable(file)
	}
	last := object.Children[len(object.Children)-1]
	// What lies between the last member and the brace is only its closing quote or brackets, a comma and space, or we do not know where it ends.
	rest := raw[min(last.End, object.End-1) : object.End-1]
	if strings.Contains(rest, "/") {
		return edit{}, refuseComputedStyle()
	}
	end := object.End - 1 - len(rest) + len(strings.TrimRight(rest, ", \t\r\n"))
	start := len(strings.TrimRight(raw[:last.Start], `"'`))
	return edit{file, []direct.Splice{insertion(end, ","+gapBefore(raw, start)+p.member(file))}}, p.requireSpellable(file)
}

// requireSpellable refuses a quoted name in a Vue binding, where both kinds of quote are taken.
func (p *planner) requireSpellable(file string) error {
	if strings.HasSuffix(file, ".vue") && strings.ContainsAny(p.value, `"'`) {
		return refuseQuotes()
	}
	return nil
}

func refuseQuotes() error { return direct.Refuse("quotes", text.T("style.quotes")) }

// member spells the typed declaration for a style object.
func (p *planner) member(file string) string {
	raw := p.files.Get(file).Raw
	key := camelCase(p.property)
	if p.framework() == "solid" {
		key = p.property
	}
	if strings.Contains(key, "-") {
		key = scriptString(file, raw, key)
	}
	return key + ": " + scriptString(file, raw, p.value)
}

var wholePixels = regexp.MustCompile(`^(?:0|[1-9]\d*)(?:\.\d+)?(px)?$`)

// asNumber spells the value without its unit, where the framework then gives it the same one.
func (p *planner) asNumber() (number string, fits bool) {
	parts := wholePixels.FindStringSubmatch(p.value)
	if parts == nil {
		return "", false
	}
	isLength := slices.Contains(strings.Fields("space inset width height min-width min-height max-width max-height font-size border-radius border-width"), kindOf(p.property))
	return strings.TrimSuffix(p.value, "px"), parts[1] == "" || isLength && p.framework() == "react"
}

func (p *planner) framework() string { return strings.ToLower(p.pick.Selection.Elements[0].Framework) }

var afterDash = regexp.MustCompile(`-[a-z]`)

func camelCase(name string) string {
	if strings.HasPrefix(name, "--") {
		return name
	}
	return afterDash.ReplaceAllStringFunc(name, func(pair string) string { return strings.ToUpper(pair[1:]) })
}
