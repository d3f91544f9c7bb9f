package trace

import (
	"slices"
	"strconv"
	"strings"

	"aponta/internal/syntax"
)

// Beside the names of properties, a path may hold these steps.
const (
	// anyItem is any item of an array, or any value of an object.
	anyItem = "\x00item"
	// anyPosition is the position of any item of an array.
	anyPosition = "\x00position"
	// anyName is the key of any member of an object.
	anyName = "\x00name"
	// anyWords is any string, however deep, that is not an id.
	anyWords = "\x00words"
)

const children = "children"

// query asks for a part of a value: for `item.title`, the path "title" of what
// `item` is. It also records the way taken so far.
type query struct {
	path []string
	// rows are the items of arrays that were entered.
	rows []*syntax.Node
	// attributes are those that the value is passed through, innermost first.
	attributes []code
	// doubtful says that data which we cannot see may stand in the value's place.
	doubtful bool
	// fallback says that the value is used only if another is missing.
	fallback bool
	// nested says that the value belongs to a tag inside the one that was asked about.
	nested bool
	// fragment says that the value is only a part of the text.
	fragment bool
	// conditions also follows what decides a value, such as the operands of `!a && b`.
	conditions bool
	// translated says that the value is a catalogue's key, in namespace if that is known.
	translated bool
	namespace  string
	depth      int
	// alias is the latest of the names and members that stood for the very value.
	alias *alias
}

// alias is a link in a list, which queries share.
type alias struct {
	code
	earlier *alias
}

func (q query) before(steps ...string) query {
	q.path = slices.Concat(steps, q.path)
	return q
}

func (q query) rest() query {
	q.path = q.path[1:]
	return q
}

// step returns the first step of the path, or "".
func (q query) step() string {
	if len(q.path) == 0 {
		return ""
	}
	return q.path[0]
}

// wantsWhole reports whether a string would answer the query.
func (q query) wantsWhole() bool { return len(q.path) == 0 || q.step() == anyWords }

// value is where a trail ends: at a literal, a template or a function, or else at code that is unknown.
type value struct {
	code
	query
	unknown bool
}

func known(c code, q query) []value { return []value{{code: c, query: q}} }

func unknown(c code, q query) []value { return []value{{code: c, query: q, unknown: true}} }

func isUnknown(v value) bool { return v.unknown }

func isKnown(v value) bool { return !v.unknown }

// either is for values of which only one is real. If one is unknown, a literal
// among the others may only happen to equal it.
func either(values []value) []value {
	if slices.ContainsFunc(values, isUnknown) {
		for i := range values {
			values[i].doubtful = true
		}
	}
	return values
}

// follow returns all that the code can yield for the query.
func (w *walk) follow(c code, q query) []value {
	const deepest, longestPath = 200, 24
	if c.node == nil {
		return nil
	}
	w.steps--
	q.depth++
	if w.isCutShort() || q.depth > deepest || len(q.path) > longestPath {
		return unknown(c, q)
	}
	here := visit{c.node, c.frame, c.call, strings.Join(q.path, ".")}
	if w.active[here] {
		return nil
	}
	w.active[here] = true
	defer delete(w.active, here)
	if q.wantsWhole() && (c.node.Is(syntax.Identifier) || c.node.Is(syntax.Member)) {
		q.alias = &alias{c, q.alias}
	}
	return w.byKind(c, q)
}

func (w *walk) byKind(c code, q query) []value {
	switch c.node.Kind {
	case syntax.String, syntax.Text, syntax.Number, syntax.Function:
		if !q.wantsWhole() {
			return nil
		}
		return known(c, q)
	case syntax.Template:
		return w.template(c, q)
	case syntax.Identifier:
		return w.name(c, c.node.Name, q)
	case syntax.Member:
		return w.follow(c.child(0), q.before(c.node.Name))
	case syntax.Index:
		return w.index(c, q)
	case syntax.Call:
		return w.call(c, q)
	case syntax.Conditional, syntax.Binary, syntax.Unary:
		return w.operation(c, q)
	case syntax.Array:
		return w.array(c, q)
	case syntax.Object, syntax.Class:
		return w.object(c, q)
	case syntax.Import:
		return w.exported(c, q)
	case syntax.Element:
		return w.element(c, q)
	case syntax.Loop:
		return w.content(c, c.node.Children[3:], q)
	}
	return unknown(c, q)
}

func (w *walk) followEach(c code, nodes []*syntax.Node, q query) (values []value) {
	for _, node := range nodes {
		values = append(values, w.follow(c.at(node), q)...)
	}
	return values
}

func (w *walk) operation(c code, q query) []value {
	operands := c.node.Children
	switch operator := c.node.Name; {
	case q.conditions && len(q.path) == 0:
		return append(unknown(c, q), w.followEach(c, operands, q)...)
	case c.node.Kind == syntax.Conditional:
		return w.branches(c, operands[1:], q)
	case operator == "||", operator == "??":
		return w.branches(c, operands, q)
	case operator == "&&", operator == ",", operator == "=", operator == "await":
		return w.follow(c.child(len(operands)-1), q)
	case operator == "+" && c.node.Kind == syntax.Binary:
		return w.template(c, q)
	}
	return unknown(c, q)
}

// branches tells `name ?? "Guest"`, whose words were written to be shown, from
// `rows ?? samples`, whose fetched rows may well equal the samples.
func (w *walk) branches(c code, nodes []*syntax.Node, q query) []value {
	values := w.followEach(c, nodes, q)
	if len(q.path) > 0 {
		return either(values)
	}
	return values
}

// template yields the whole, for its fixed words, and the values of its other parts.
func (w *walk) template(c code, q query) []value {
	if !q.wantsWhole() {
		return nil
	}
	values := known(c, q)
	q.fragment = true
	for _, part := range partsOf(c.node) {
		// A number in a sum is no piece of a text.
		if !isFixed(part) && !part.Is(syntax.Number) {
			values = append(values, w.follow(c.at(part), q)...)
		}
	}
	return values
}

func isFixed(n *syntax.Node) bool { return n.Is(syntax.String) || n.Is(syntax.Text) }

// partsOf lists what a template, or `a + b + c`, is made of.
func partsOf(n *syntax.Node) (parts []*syntax.Node) {
	if n.Is(syntax.Template) {
		return n.Children
	}
	for ; n.Is(syntax.Binary) && n.Name == "+"; n = n.Child(0) {
		parts = append(parts, n.Child(1))
	}
	parts = append(parts, n)
	slices.Reverse(parts)
	return parts
}

func (w *walk) index(c code, q query) (values []value) {
	keys, allKnown := strs(w.follow(c.child(1), query{depth: q.depth}))
	if !allKnown || len(keys) == 0 {
		keys = []string{anyItem}
	}
	for _, key := range keys {
		values = append(values, w.follow(c.child(0), q.before(key))...)
	}
	return values
}

// strs returns the strings among values, and whether nothing else can be the value.
func strs(values []value) (all []string, only bool) {
	only = true
	for _, v := range values {
		if v.unknown || v.doubtful || !v.node.Is(syntax.String) {
			only = false
		} else if !slices.Contains(all, v.node.Name) {
			all = append(all, v.node.Name)
		}
	}
	return all, only
}

func (w *walk) array(c code, q query) (values []value) {
	items := c.node.Children
	hasSpread := slices.ContainsFunc(items, func(item *syntax.Node) bool { return item.Is(syntax.Spread) })
	position, err := strconv.Atoi(q.step())
	switch {
	case err == nil && !hasSpread:
		return w.follow(c.child(position), q.rest())
	case err == nil:
		q = q.rest().before(anyItem)
	case q.step() == anyPosition && !hasSpread:
		return positions(c, q)
	case q.step() != anyItem && !q.wantsWhole():
		return unknown(c, q)
	}
	for _, item := range items {
		values = append(values, w.item(c.at(item), q)...)
	}
	return values
}

func (w *walk) item(c code, q query) []value {
	if c.node.Is(syntax.Spread) {
		return w.follow(c.child(0), q)
	}
	if q.step() == anyItem {
		q = q.rest()
	}
	q.rows = append(slices.Clip(q.rows), c.node)
	return w.follow(c, q)
}

// positions makes a Number for each item's position, since a list's key may be that.
func positions(c code, q query) (values []value) {
	for position, item := range c.node.Children {
		number := &syntax.Node{Kind: syntax.Number, Name: strconv.Itoa(position), Start: item.Start, End: item.Start}
		values = append(values, known(c.at(number), query{rows: append(slices.Clip(q.rows), item)})...)
	}
	return values
}

// object reads the members from the last, since that one wins.
func (w *walk) object(c code, q query) (values []value) {
	if len(q.path) == 0 {
		return known(c, q)
	}
	wantsAll := q.step() == anyItem || q.step() == anyWords || q.step() == anyName
	for _, member := range slices.Backward(c.node.Children) {
		found := w.member(c.at(member), q)
		values = append(values, found...)
		isNamed := member.Is(syntax.Property) && member.Name == q.step()
		if !wantsAll && (isNamed || member.Is(syntax.Spread) && slices.ContainsFunc(found, isKnown)) {
			break
		}
	}
	if wantsAll {
		slices.Reverse(values)
		return values
	}
	return either(values)
}

func (w *walk) member(c code, q query) []value {
	switch isComputed := c.node.Child(1) != nil; {
	case c.node.Is(syntax.Spread):
		return w.follow(c.child(0), q)
	case !c.node.Is(syntax.Property), q.step() == anyWords && IsIDName(c.node.Name):
		return nil
	case q.step() == anyWords:
		return w.follow(c.child(0), q)
	case q.step() == anyName:
		return keyOf(c, q.rest())
	case q.step() == anyItem, q.step() == c.node.Name, isComputed:
		return w.follow(c.child(0), q.rest())
	}
	return nil
}

// keyOf makes a String of a property's key. That is never sure, as other code may read the property by it.
func keyOf(property code, q query) []value {
	name, start := property.node.Name, property.node.Start
	if !strings.HasPrefix(property.module.file.Raw[start:], name) {
		start++
	}
	if name == "" || !strings.HasPrefix(property.module.file.Raw[min(start, len(property.module.file.Raw)):], name) {
		return unknown(property, q)
	}
	q.doubtful = true
	return known(property.at(&syntax.Node{Kind: syntax.String, Name: name, Start: start, End: start + len(name), Parent: property.node}), q)
}
