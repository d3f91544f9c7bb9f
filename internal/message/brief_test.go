package message

import (
	"testing"

	"aponta/internal/request"
)

var workspace = map[string]string{
	"kit/package.json": "{}",
	"kit/parts.tsx":    "<input />\n<Input />\n<Field />\n<Search />",
	"kit/screens.tsx":  "<Screen />",
	"web/package.json": "{}",
	"web/orders.tsx":   "<Filters />",
	"web/main.tsx":     "<Screens />",
}

func inWorkspace(chain ...request.Frame) request.Element {
	app := []request.Frame{
		{Name: "Filters", Site: at("web/orders.tsx", 1, 1, "")},
		{Name: "Screen", Site: at("kit/screens.tsx", 1, 1, "")},
		{Name: "Screens", Site: at("web/main.tsx", 1, 1, "")},
	}
	return request.Element{Tag: "input", Place: at("kit/parts.tsx", 1, 1, "input"), Chain: append(chain, app...)}
}

func TestTheMessageReachesTheAppThroughASharedPackage(t *testing.T) {
	f := newFixture(t, workspace)
	deep := f.message(f.pick(inWorkspace(
		request.Frame{Name: "Input", Site: at("kit/parts.tsx", 2, 1, "")},
		request.Frame{Name: "Field", Site: at("kit/parts.tsx", 3, 1, "")},
		request.Frame{Name: "Search", Site: at("kit/parts.tsx", 4, 1, "")},
	)))
	f.Wants(deep, "inside <Field> at kit/parts.tsx:3:1\n  inside <Filters> at web/orders.tsx:1:1\nThere")
	f.Lacks(f.message(f.pick(inWorkspace())), "<Screen>")
}

func TestANamelessComponentIsNamedByItsPlace(t *testing.T) {
	f := newFixture(t, map[string]string{"a.tsx": "<Image />\n<Page />"})
	in := f.pick(request.Element{Tag: "img", Chain: []request.Frame{{Root: true, Site: at("a.tsx", 1, 1, "")}, {Name: "Page", Site: at("a.tsx", 2, 1, "")}}})
	f.Wants(f.report(in), "<Image> written at a.tsx:1:1", "Component: <Image> — a.tsx:1:1")
}

func TestARepeatedKeyIsGivenOnce(t *testing.T) {
	f := newFixture(t, map[string]string{"a.tsx": "<b />\n<Name />\n<Render />\n<td />\n<tr />"})
	message := f.message(f.pick(request.Element{Tag: "b", Place: at("a.tsx", 1, 1, "b"), Chain: []request.Frame{
		{Name: "Name", Site: at("a.tsx", 2, 1, "")},
		{Name: "Render", Site: at("a.tsx", 3, 1, "")},
		{Name: "td", Key: "pear", Site: at("a.tsx", 4, 1, "")},
		{Name: "tr", Key: "pear", Site: at("a.tsx", 5, 1, "")},
	}}))
	f.Wants(message, `inside <tr key="pear">`)
	f.Lacks(message, "<td")
}

func TestTextThatIsNeverShownIsNotFound(t *testing.T) {
	f := newFixture(t, map[string]string{
		"a.tsx":   "/**\n * @example <Tag label=\"Ripe\" />\n */\n// 'Ripe'\n{/* <b>Ripe</b> */}\n/* shown */ const label = 'Ripe';",
		"b.tsx":   "<svg><title>Ripe</title></svg>",
		"list.md": "* [x] `Ripe`",
	})
	if got := f.places(request.Element{Tag: "b", Texts: []string{"Ripe"}}, request.FindingKindText); got != "a.tsx:6 list.md:1" {
		t.Errorf("got %q", got)
	}
}

func TestAKeyWithNoPlainStartIsLeftOut(t *testing.T) {
	f := newFixture(t, pricing)
	element := heading()
	element.Key = "#e03131"
	f.Wants(f.message(f.pick(element)), "<h2> written at")
}
