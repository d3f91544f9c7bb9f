package style

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/syntax"
	"aponta/internal/text"
	"aponta/internal/trace"
	"aponta/internal/wire"
)

// This file decides which list gets a new class, and which classes it replaces.

// classPlan gathers the edits of an element's class lists.
type classPlan struct {
	*planner
	lists []classList
	// site gets the classes that replace none. isOpen says which lists may change in the chosen scope.
	site   trace.Site
	isOpen func(classList) bool
	edits  []*listEdit
	// unlisted are for a site that has no list of its own.
	unlisted []string
}

func (p *planner) writeUtilities() (edit, error) {
	added, err := p.utilitiesForValue()
	if err != nil {
		return edit{}, err
	}
	return p.writeClasses(added)
}

func (p *planner) writeTypedClasses() (edit, error) {
	added, err := p.typedUtilities()
	switch {
	case err != nil:
		return edit{}, err
	case len(p.classes)+len(p.ask.Removed) == 0:
		return edit{}, text.T("style.nothing")
	case len(added)+len(p.ask.Removed) == 0:
		return edit{}, text.T("style.same", strings.Join(p.classes, " "))
	}
	return p.writeClasses(added)
}

func (p *planner) writeClasses(added []utility) (edit, error) {
	c := &classPlan{planner: p, lists: p.classLists()}
	if err := c.chooseSite(added); err != nil {
		return edit{}, err
	}
	for _, name := range p.ask.Removed {
		if err := c.remove(name); err != nil {
			return edit{}, err
		}
	}
	for _, u := range added {
		if err := c.add(u); err != nil {
			return edit{}, err
		}
	}
	return c.finish()
}

// chooseSite offers the component only if the classes that are to be beaten or removed are its own.
func (c *classPlan) chooseSite(added []utility) error {
	sites := c.sites("class")
	if len(sites) == 0 || sites[0].Library && !c.reaches(sites[0]) {
		return refuseUnplaced()
	}
	use := sites[len(sites)-1]
	isOfUse := func(l classList) bool { return l.Depth >= use.Depth && !l.isShared() }
	names := slices.Clone(c.ask.Removed)
	for _, u := range added {
		names = append(names, c.winningClasses(u)...)
	}
	var held []classList
	for _, name := range names {
		if holder, found, _ := c.holderOf(c.lists, name); found {
			held = append(held, holder)
		}
	}
	hasChoice := (len(sites) > 1 || len(held) > 0) && !slices.ContainsFunc(held, isOfUse)
	c.site, c.isOpen = use, isOfUse
	if hasChoice && c.scope(wire.StyleScopeUse) == wire.StyleScopeShared {
		c.site, c.isOpen = sites[0], func(l classList) bool { return !isOfUse(l) }
	}
	return nil
}

// reaches is false where a library's component puts its classes on another of its tags.
func (c *classPlan) reaches(site trace.Site) bool {
	own, found := c.ownList(site)
	return !found || len(own.words) == 0 || intersects(own.names(), c.measured.Classes)
}

// ownList returns the first list in a tag's attribute that always applies.
func (c *classPlan) ownList(site trace.Site) (list classList, found bool) {
	for _, attribute := range attributesOf(site.Node, "class") {
		for _, l := range c.lists {
			isInside := l.File == site.File && attribute.Start <= l.start && l.end <= attribute.End
			if isInside && l.isSteady() && (len(l.words) > 0 || l.Node.Parent == attribute) && isJoined(l.Node, attribute) {
				return l, true
			}
		}
	}
	return classList{}, false
}

var joinerName = regexp.MustCompile(`^(?:cn|cx|clsx|class[nN]ames|twMerge|twJoin|join|filter)$`)

// isJoined is false of a string that is given to some other function, which may take it for anything.
func isJoined(literal, attribute *syntax.Node) bool {
	for n := literal.Parent; n != attribute && n != nil; n = n.Parent {
		if n.Is(syntax.Call) && !joinerName.MatchString(n.Child(0).Name) {
			return false
		}
	}
	return true
}

// winningClasses returns the utilities that now decide what a new one is to change.
func (p *planner) winningClasses(u utility) (names []string) {
	changing := keeping(u.longhands, func(name string) bool { return slices.Contains(p.measured.Changed, name) })
	for _, rule := range p.measured.Rules {
		if len(winsOf(rule, changing)) > 0 && p.isUtility(rule) && !slices.Contains(names, rule.Class) {
			names = append(names, rule.Class)
		}
	}
	return keeping(names, func(name string) bool { return !slices.Contains(p.ask.Removed, name) })
}

func (c *classPlan) remove(name string) error {
	holder, found, err := c.holderOf(c.lists, name)
	switch {
	case err != nil:
		return err
	case !found:
		return refuseComputedClass(name)
	case !c.isOpen(holder):
		return direct.Refuse("shared", text.T("style.removeShared", name))
	}
	c.editOf(holder).removed = append(c.editOf(holder).removed, name)
	return nil
}

// add writes a utility once for each variant that wins now, or as it is if none does.
func (c *classPlan) add(u utility) error {
	for _, rule := range c.measured.Rules {
		if len(winsOf(rule, u.longhands)) > 0 && len(winsOf(rule, c.measured.Changed)) > 0 && rule.Heavy && !c.isUtility(rule) {
			return refuseOutweighed(rule)
		}
	}
	winners := c.winningClasses(u)
	forms := formsOf(classOf(u.name), winners)
	for _, form := range forms {
		if err := c.addForm(u, form, winners); err != nil {
			return err
		}
	}
	return nil
}

func formsOf(typed class, winners []string) (forms []class) {
	for _, name := range winners {
		form := classOf(name)
		form.utility = typed.utility
		if form.String() != typed.utility && form != typed && !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	if len(forms) == 0 || typed.before+typed.after != "" {
		return []class{typed}
	}
	return forms
}

var plainVariant = regexp.MustCompile(`^(?:[a-z0-9-]+:)*$`)

func (c *classPlan) addForm(u utility, form class, winners []string) error {
	anchor, hasAnchor, err := c.anchorFor(u, form, winners)
	if err != nil {
		return err
	}
	if !hasAnchor {
		c.unlisted = append(c.unlisted, form.String())
		return c.requireBeats(u, form, winners)
	}
	for _, name := range anchor.names() {
		if c.replaces(u, form, name) {
			c.editOf(anchor).removed = append(c.editOf(anchor).removed, name)
		}
	}
	for _, name := range winners {
		holder, found, _ := c.holderOf(c.lists, name)
		if found && c.isOpen(holder) && holder.File == anchor.File && c.replaces(u, form, name) {
			c.editOf(holder).removed = append(c.editOf(holder).removed, name)
		}
	}
	if !slices.Contains(anchor.names(), form.String()) {
		c.editOf(anchor).added = append(c.editOf(anchor).added, form.String())
	}
	c.expected.Has = append(c.expected.Has, form.String())
	return c.requireBeats(u, form, winners)
}

// anchorFor returns the list that gets a class: that of a class which it beats or replaces, or else the site's own.
func (c *classPlan) anchorFor(u utility, form class, winners []string) (anchor classList, found bool, err error) {
	var holders []classList
	replaced := keeping(c.measured.Classes, func(name string) bool { return len(winners) == 0 && c.replaces(u, form, name) })
	for _, name := range slices.Concat(winners, replaced) {
		holder, isHeld, err := c.holderOf(c.lists, name)
		switch {
		case err != nil:
			return classList{}, false, err
		case !isHeld && !plainVariant.MatchString(classOf(name).variant):
			// A variant may hold any selector, so one that only the page tells of is not copied.
			return classList{}, false, refuseComputedClass(name)
		case isHeld && c.isOpen(holder) && classOf(name).variant == form.variant:
			holders = append(holders, holder)
		}
	}
	slices.SortStableFunc(holders, func(a, b classList) int { return firstIf(a.isSteady(), b.isSteady()) })
	if len(holders) > 0 {
		return holders[0], true, nil
	}
	anchor, found = c.ownList(c.site)
	return anchor, found, nil
}

// replaces reports whether a new class leaves nothing for another to do.
func (c *classPlan) replaces(u utility, form class, name string) bool {
	other := classOf(name)
	if other.variant != form.variant || name == form.String() {
		return false
	}
	rules, _ := c.utilities.rulesOf(other.utility, form.utility)
	return len(rules) == 2 && isPlain(rules[0]) && isPlain(rules[1]) && covers(u.properties, optionOf(name, rules[0]).Properties)
}

// requireBeats refuses a class that would lose to one that stays. Between two classes, the order of Tailwind's sheet decides.
func (c *classPlan) requireBeats(u utility, form class, winners []string) error {
	for _, name := range winners {
		isRemoved := slices.ContainsFunc(c.edits, func(e *listEdit) bool { return slices.Contains(e.removed, name) })
		_, isHeld, _ := c.holderOf(c.lists, name)
		isMergedAway := isHeld && c.site.Merged && c.replaces(u, form, name)
		hasOwnForm := classOf(name).variant != "" && classOf(name).variant != form.variant
		if isRemoved || isMergedAway || hasOwnForm {
			continue
		}
		order, err := c.utilities.tailwind.Sort([]string{name, form.String()})
		if err != nil {
			return err
		}
		if len(order) < 2 || order[0] != name {
			return direct.Refuse("loses", text.T("style.loses", form.String(), name))
		}
	}
	return nil
}

func (c *classPlan) editOf(list classList) *listEdit {
	for _, e := range c.edits {
		if e.list.Node == list.Node {
			return e
		}
	}
	c.edits = append(c.edits, &listEdit{list: list})
	return c.edits[len(c.edits)-1]
}

func (c *classPlan) finish() (result edit, err error) {
	var removed, added []string
	files := map[string]bool{}
	for _, e := range c.edits {
		splice, err := c.rewrite(*e)
		if err != nil {
			return edit{}, err
		}
		result = edit{e.list.File, append(result.splices, splice)}
		files[e.list.File] = true
		removed = append(removed, keeping(e.list.names(), func(name string) bool { return slices.Contains(e.removed, name) })...)
		added = append(added, e.added...)
	}
	if len(c.unlisted) > 0 {
		splices, err := c.addToSite(c.site, c.unlisted)
		if err != nil {
			return edit{}, err
		}
		result = edit{c.site.File, append(result.splices, splices...)}
		files[c.site.File] = true
	}
	switch len(files) {
	case 0:
		return edit{}, text.T("direct.same")
	case 1:
		c.describe(removed, append(added, c.unlisted...))
		return result, nil
	}
	return edit{}, direct.Refuse("several-files", text.T("style.severalFiles"))
}

func (c *classPlan) describe(removed, added []string) {
	c.shown.Before, c.shown.After = strings.Join(removed, " "), strings.Join(added, " ")
	c.expected.Has = slices.Concat(c.expected.Has, c.unlisted, c.bystanders(added))
	c.expected.Lacks = c.ask.Removed
	c.shown.Reach = c.reachOf(c.site.Depth)
	if len(c.edits) == 0 {
		return
	}
	list := c.edits[0].list
	c.shown.Reach = c.reachOf(list.Depth)
	present := keeping(list.names(), func(name string) bool { return slices.Contains(c.measured.Classes, name) })
	if !list.isSteady() || list.isShared() || !slices.Contains(c.tag.Files(), list.File) {
		c.shown.Reach.Classes = keeping(present, func(name string) bool { return len(removed) == 0 || slices.Contains(removed, name) })
	}
}

// bystanders returns the element's classes that tailwind-merge could take for rivals of the new ones, as it
// does `text-primary` for a custom `text-display`. The check after the write sees that they have stayed.
func (c *classPlan) bystanders(added []string) (names []string) {
	stem := func(name string) string { return classOf(name).variant + strings.Split(classOf(name).utility, "-")[0] }
	news, _ := c.utilities.describe(added...)
	for _, fresh := range news {
		olds, _ := c.utilities.describe(keeping(c.measured.Classes, func(name string) bool { return stem(name) == stem(fresh.Name) })...)
		for _, old := range olds {
			isRival := slices.ContainsFunc(news, func(other wire.StyleOption) bool { return covers(other.Properties, old.Properties) })
			if !isRival && !slices.Contains(c.ask.Removed, old.Name) {
				names = append(names, old.Name)
			}
		}
	}
	return names
}
