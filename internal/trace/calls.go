package trace

import (
	"slices"

	"aponta/internal/syntax"
)

// invocation is a call of one of the app's own functions that the walk has entered.
type invocation struct {
	function *syntax.Node
	// site is the Call.
	site  code
	outer *invocation
}

var (
	// These methods give their callback each item and its position.
	iterators = []string{"map", "flatMap", "forEach", "filter", "find", "findLast", "some", "every"}
	// These return some of the items, perhaps in another order.
	selectors = []string{"filter", "slice", "sort", "toSorted", "reverse", "toReversed"}
	// These return one item.
	pickers = []string{"find", "findLast", "at", "pop", "shift"}
	// These return their argument, or something that reads like it.
	wrappers = []string{
		"useCallback", "ref", "shallowRef", "reactive", "readonly", "unref", "toRefs", "markRaw", "$state", "$derived", "$bindable",
		"freeze", "String", "defineMessages", "defineMessage", "defineComponent",
	}
	// These return what their callback returns.
	memoisers = []string{"useMemo", "computed"}
)

// calleeName returns the "b" of `b()` or `a.b()`.
func calleeName(call *syntax.Node) string {
	callee := call.Child(0)
	if !call.Is(syntax.Call) || !callee.Is(syntax.Identifier) && !callee.Is(syntax.Member) {
		return ""
	}
	return callee.Name
}

func (w *walk) call(c code, q query) []value {
	namespace, translates := w.translator(c, q)
	if translates {
		return w.translation(c, namespace, q)
	}
	var values []value
	for _, callee := range w.follow(c.child(0), query{depth: q.depth}) {
		if !callee.unknown && callee.node.Is(syntax.Function) {
			values = append(values, w.enter(callee.code, c, q)...)
		}
	}
	if len(values) > 0 {
		return values
	}
	if c.node.Child(0).Is(syntax.Member) {
		return w.method(c, q)
	}
	return w.builtIn(c, q)
}

// enter returns what a function returns to one call of it.
func (w *walk) enter(function, site code, q query) []value {
	for call := site.call; call != nil; call = call.outer {
		if call.function == function.node {
			return unknown(site, q)
		}
	}
	function.call = &invocation{function: function.node, site: site, outer: site.call}
	return w.returned(function, q)
}

func (w *walk) returned(function code, q query) []value {
	body := function.node.Child(len(function.node.Children) - 1)
	if !body.Is(syntax.Block) {
		return w.follow(function.at(body), q)
	}
	return w.branches(function, returnsIn(body), q)
}

func returnsIn(block *syntax.Node) (returned []*syntax.Node) {
	for _, statement := range block.Children {
		switch statement.Kind {
		case syntax.Return:
			if !statement.Child(0).Is(syntax.Other) {
				returned = append(returned, statement.Child(0))
			}
		case syntax.Block, syntax.Loop:
			returned = append(returned, returnsIn(statement)...)
		case syntax.Function:
			// A catch clause is read as a function with no name.
			returned = append(returned, returnsIn(statement.Child(len(statement.Children)-1))...)
		}
	}
	return returned
}

// callback returns what the first argument of a call returns.
func (w *walk) callback(c code, q query) (values []value) {
	for _, function := range w.follow(c.child(1), query{depth: q.depth}) {
		if function.unknown || !function.node.Is(syntax.Function) {
			return unknown(c, q)
		}
		values = append(values, w.returned(function.code, q)...)
	}
	return values
}

// builtIn knows the functions of frameworks and of the language.
func (w *walk) builtIn(c code, q query) []value {
	switch name := calleeName(c.node); {
	case slices.Contains(wrappers, name):
		return w.follow(c.child(1), withoutRef(q))
	case slices.Contains(memoisers, name):
		return w.callback(c, withoutRef(q))
	case (name == "useState" || name == "createSignal") && q.step() == "0":
		q.doubtful = true
		return append(unknown(c, q), w.follow(c.child(1), q.rest())...)
	case name == "defineProps" || name == "$props":
		return w.templateProps(c, q)
	case name == "withDefaults":
		return w.orDefault(w.follow(c.child(1), q), c.child(2), q)
	}
	return unknown(c, q)
}

func (w *walk) method(c code, q query) []value {
	receiver := c.child(0).child(0)
	switch name := calleeName(c.node); {
	case q.step() == anyPosition && name == "map":
		return w.follow(receiver, q)
	case q.step() == anyPosition:
		return unknown(c, q)
	case name == "map" && q.step() == anyItem:
		return w.callback(c, q.rest())
	case name == "map" && q.wantsWhole(), name == "flatMap", name == "then":
		return w.callback(c, q)
	case slices.Contains(selectors, name), name == "trim", name == "toString":
		return w.follow(receiver, q)
	case slices.Contains(pickers, name):
		return w.follow(receiver, q.before(anyItem))
	case name == "concat":
		return append(w.follow(receiver, q), w.followEach(c, c.node.Children[1:], q)...)
	case name == "values" && q.step() == anyItem:
		return w.follow(c.child(1), q)
	case name == "keys" && q.step() == anyItem:
		return w.follow(c.child(1), q.rest().before(anyName))
	case name == "entries" && q.step() == anyItem && q.rest().step() == "0":
		return w.follow(c.child(1), q.rest().rest().before(anyName))
	case name == "entries" && q.step() == anyItem && q.rest().step() == "1":
		return w.follow(c.child(1), q.rest().rest().before(anyItem))
	}
	return w.builtIn(c, q)
}

// parameter returns what a function is given at a position.
func (w *walk) parameter(function code, position int, q query) []value {
	for call := function.call; call != nil; call = call.outer {
		if call.function == function.node {
			return w.argument(call.site, function.node, position, q)
		}
	}
	user := function.at(function.node.Parent)
	switch {
	case isIteration(user.node):
		return w.iterated(user, position, q)
	case calleeName(user.node) == "then" && position == 0:
		return w.follow(user.child(0).child(0), q)
	case user.node.Is(syntax.Element) && user.node.Name == "For" && position == 0:
		return w.prop(user, q.before("each", anyItem))
	}
	calls := function.module.callsOf(function.node)
	if len(calls) == 0 && position == 0 {
		return w.props(function, q)
	}
	if len(calls) == 0 {
		return unknown(function, q)
	}
	var values []value
	for _, call := range calls {
		if isIteration(call) {
			values = append(values, w.iterated(function.at(call), position, q)...)
		} else {
			values = append(values, w.argument(function.at(call), function.node, position, q)...)
		}
	}
	return either(values)
}

func isIteration(call *syntax.Node) bool {
	return slices.Contains(iterators, calleeName(call)) && call.Child(0).Is(syntax.Member)
}

// iterated returns what a method such as map gives its callback at a position.
func (w *walk) iterated(call code, position int, q query) []value {
	steps := []string{anyItem, anyPosition}
	if position >= len(steps) {
		return unknown(call, q)
	}
	return w.follow(call.child(0).child(0), q.before(steps[position]))
}

func (w *walk) argument(call code, function *syntax.Node, position int, q query) (values []value) {
	if !function.Child(position).Is(syntax.Spread) {
		return w.follow(call.child(position+1), q)
	}
	for _, argument := range call.node.Children[min(position+1, len(call.node.Children)):] {
		values = append(values, w.item(call.at(argument), q)...)
	}
	return values
}

// callsOf lists the calls of a function in its own file, such as `drawRow(a)` and `rows.map(drawRow)`.
func (m *module) callsOf(function *syntax.Node) (calls []*syntax.Node) {
	declaration := declarationOf(function)
	if declaration == nil {
		return nil
	}
	name := declaration.Child(0).Name
	for _, call := range m.changesByName()[name+"()"] {
		if lookUp(call, name).holder == declaration {
			calls = append(calls, call)
		}
	}
	return calls
}

// declarationOf returns the declaration that names a function, perhaps through calls such as memo(…), or nil.
func declarationOf(function *syntax.Node) *syntax.Node {
	holder := function.Parent
	for holder.Is(syntax.Call) {
		holder = holder.Parent
	}
	if !holder.Is(syntax.Declaration) || !holder.Child(0).Is(syntax.Identifier) {
		return nil
	}
	return holder
}
