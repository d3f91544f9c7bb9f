package style

import (
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/trace"
	"aponta/internal/wire"
)

// planner makes one plan, on one version of the files.
type planner struct {
	*idiom
	typed
	pick     *request.Pick
	ask      wire.StyleAsk
	measured wire.StyleMeasured
	offered  wire.StyleOffer

	files  *source.Files
	blocks search.Sheets
	tracer *trace.Tracer
	tag    trace.Tag

	// shown and expected fill up as the plan is made.
	shown    wire.StylePlan
	expected request.ExpectedStyle
}

func newPlanner(in *project.Project, i *idiom, pick *request.Pick, ask wire.StyleAsk) (*planner, error) {
	t, offered, err := i.read(ask.Typed)
	if err != nil {
		return nil, err
	}
	if len(pick.Selection.Elements) != 1 {
		return nil, direct.Refuse("several", text.T("style.several"))
	}
	element := pick.Selection.Elements[0]
	p := &planner{idiom: i, typed: t, pick: pick, ask: ask, measured: ask.Measured, offered: offered}
	p.files = source.NewFiles(in, source.Quotable)
	p.blocks = search.NewSheets(in, p.files, i.sheets)
	p.tracer = trace.New(p.files, func() []string { return i.names }, "")
	p.tag = trace.Tag{Place: element.Place, Key: element.Key, Chain: element.Chain}
	p.expected.Values = ask.Measured.Values
	return p, p.requireUnchanged(p.tag.Files()...)
}

func (p *planner) requireUnchanged(names ...string) error {
	for _, name := range names {
		file := p.files.Get(name)
		for _, hash := range []string{p.pick.Sources[name], p.pick.Findings.Sources[name]} {
			if hash != "" && (file == nil || file.Hash() != hash) {
				return direct.Changed(name)
			}
		}
	}
	return nil
}

// edit is what one way of writing a style comes to.
type edit struct {
	file    string
	splices []direct.Splice
}

func (p *planner) plan() (direct.Change, error) {
	e, err := p.choose()
	if err == nil {
		err = p.requireUnchanged(e.file)
	}
	if err != nil {
		return direct.Change{}, err
	}
	file := p.files.Get(e.file)
	edited, err := direct.Apply(file.Raw, e.splices...)
	if err != nil {
		return direct.Change{}, err
	}
	if edited == file.Raw {
		return direct.Change{}, text.T("direct.same")
	}
	p.shown.Place = request.Place{File: e.file, Line: file.LineAt(e.splices[0].End)}
	return direct.Change{
		File: e.file, Hash: file.Hash(), Splices: e.splices, Line: p.shown.Place.Line, From: p.shown.Before, To: p.shown.After,
		Expected: request.Expected{Kind: request.EditKindStyle, Style: &p.expected}, Ask: p.inWords(),
	}, nil
}

func (p *planner) inWords() text.Phrase {
	added, removed := strings.Join(p.classes, " "), strings.Join(p.ask.Removed, " ")
	switch {
	case p.property != "":
		return text.T("style.askSet", p.property+": "+p.value)
	case removed == "":
		return text.T("style.askAdd", added)
	case added == "":
		return text.T("style.askRemove", removed)
	}
	return text.T("style.askSwap", added, removed)
}

// choose finds the way of writing that the winning declaration is in.
func (p *planner) choose() (edit, error) {
	winners := p.winners()
	switch {
	case p.property == "":
		return p.writeTypedClasses()
	case len(p.ask.Removed) > 0:
		return edit{}, text.T("style.onlyOne")
	case len(p.measured.Values) == 0:
		return edit{}, text.T("style.invalid", p.value, p.property)
	case len(p.measured.Changed) == 0:
		return edit{}, text.T("style.same", p.property+": "+p.value)
	case len(winners) == 0:
		return p.add(noRule)
	case p.rule(winners[0]).Selector == "":
		return p.writeInline(p.rule(winners[0]))
	case p.isUtility(p.rule(winners[0])):
		return p.writeUtilities()
	}
	block, found := p.blockOf(winners[0])
	if found && !isBroad(p.rule(winners[0]).Selector) && p.choosesRule(winners[0]) {
		return p.writeRule(winners[0], block)
	}
	return p.add(winners[0])
}

// noRule stands, after every rule of the page, for a value that no rule of the app's decides.
const noRule = 1 << 30

func (p *planner) rule(position int) wire.StyleMatch {
	if position == noRule {
		return wire.StyleMatch{}
	}
	return p.measured.Rules[position]
}

// winners returns the positions of the rules that decide a value which is to change, strongest first.
// An important declaration beats the rest, however weak its rule.
func (p *planner) winners() (positions []int) {
	for position, rule := range p.measured.Rules {
		if len(winsOf(rule, p.measured.Changed)) > 0 {
			positions = append(positions, position)
		}
	}
	slices.SortStableFunc(positions, func(a, b int) int { return firstIf(p.isImportant(a), p.isImportant(b)) })
	return positions
}

func winsOf(rule wire.StyleMatch, longhands []string) []wire.StyleWin {
	return keeping(rule.Wins, func(win wire.StyleWin) bool { return intersects(win.Longhands, longhands) })
}

func (p *planner) isImportant(position int) bool {
	return slices.ContainsFunc(winsOf(p.rule(position), p.measured.Changed), func(win wire.StyleWin) bool { return win.Important })
}

func (p *planner) isUtility(rule wire.StyleMatch) bool {
	if rule.Class == "" {
		return false
	}
	known, _ := p.utilities.describe(rule.Class)
	return len(known) > 0 && !slices.ContainsFunc(rule.Wins, func(win wire.StyleWin) bool {
		return !slices.ContainsFunc(search.DeclarationsIn(known[0].CSS), func(d search.Statement) bool { return overlap(d.Name, win.Name) })
	})
}

// add declares the value where a developer would, so that it beats the rule at a position.
func (p *planner) add(beaten int) (edit, error) {
	rival := p.rule(beaten)
	switch {
	case p.isImportant(beaten):
		return edit{}, refuseOutweighed(rival)
	case p.unloaded != nil:
		return edit{}, p.unloaded
	}
	own, block, hasOwn := p.ownRule(beaten)
	prefersClass := p.utilities != nil && (!hasOwn || slices.ContainsFunc(p.measured.Rules, p.isUtility))
	switch {
	case prefersClass && !rival.Heavy:
		return p.writeUtilities()
	case hasOwn:
		return p.writeRule(own, block)
	}
	block, found := p.blockOf(beaten)
	if found && loneTag.MatchString(rival.Selector) && p.choosesRule(beaten) {
		return p.writeRule(beaten, block)
	}
	// An inline style would win, but the place to change is the parent's class.
	if p.utilities != nil && !found && !strings.Contains(rival.Sheet, "node_modules") {
		return edit{}, refuseOutweighed(rival)
	}
	return p.writeInline(wire.StyleMatch{})
}

func refuseOutweighed(rule wire.StyleMatch) error {
	const longest = 60
	selector := []rune(strings.ReplaceAll(rule.Selector, `\`, ""))
	return direct.Refuse("outweighed", text.T("style.outweighed", string(selector[:min(len(selector), longest)])))
}

// scope returns the user's choice, where there is one to make, and has the tab offer it.
func (p *planner) scope(byDefault wire.StyleScope) wire.StyleScope {
	switch {
	case p.ask.Scope == wire.StyleScopeUse, p.ask.Scope == wire.StyleScopeShared:
		p.shown.Scope = p.ask.Scope
	case p.shown.Scope == "":
		p.shown.Scope = byDefault
	}
	return p.shown.Scope
}

// sites returns the tags that can be given an attribute, innermost first. Vue hands it on for any
// component, so there a use counts only if it has the attribute, or the component has other uses.
func (p *planner) sites(attribute string) []trace.Site {
	sites := p.tracer.Sites(p.tag, attribute)
	for len(sites) > 1 {
		last := sites[len(sites)-1]
		if !last.Implicit || len(attributesOf(last.Node, attribute)) > 0 || len(sites) == 2 && p.measured.Reused {
			break
		}
		sites = sites[:len(sites)-1]
	}
	return sites
}

// reachOf describes the elements that are drawn from a tag of the element's.
func (p *planner) reachOf(depth int) wire.StyleReach {
	if depth == 0 || depth > len(p.tag.Chain) {
		return wire.StyleReach{Place: p.tag.Place}
	}
	return wire.StyleReach{Place: p.tag.Chain[depth-1].Site}
}

func refuseUnplaced() error { return direct.Refuse("unplaced", text.T("style.unplaced")) }
