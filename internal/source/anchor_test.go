package source

import (
	"testing"

	"aponta/internal/request"
	"aponta/internal/source/sourcetest"
)

func at(file string, line, column int, tag string) *request.Place {
	return &request.Place{File: file, Line: line, Column: column, Tag: tag}
}

func TestAPlaceNeedsItsTag(t *testing.T) {
	files := map[string]string{
		"a.tsx":    "const a = <div>\n  😀é<b>x</b> <Card /> <Button />\n  <Radix.Overlay /> <DialogOverlay /> <Comp />\n  {a < b}\n</div>",
		"bom.tsx":  "\uFEFF<p />\r\n<i />\r<u />\n",
		"a.vue":    "<template>\n<my-button />\n<component :is=\"x\" />\n</template>",
		"a.html":   "<DIV>",
		"ação.jsx": "<Ação />",
	}
	f := sourcetest.New(t, files)
	for _, c := range []struct {
		place         *request.Place
		running, want string
	}{
		{at("a.tsx", 1, 11, "div"), "div", "div"},
		{at("a.tsx", 2, 6, "b"), "b", "b"},
		{at("a.tsx", 2, 5, "b"), "b", ""},
		{at("a.tsx", 1, 11, "span"), "span", ""},
		{at("a.tsx", 1, 11, "di"), "di", ""},
		{at("a.tsx", 2, 15, ""), "Card", "Card"},
		{at("a.tsx", 2, 15, ""), "RenamedOnImport", "Card"},
		{at("a.tsx", 2, 15, ""), "Button", ""},
		{at("a.tsx", 1, 11, ""), "Card", ""},
		{at("a.tsx", 3, 3, ""), "DialogOverlay", "Radix.Overlay"},
		{at("a.tsx", 3, 39, ""), "button", "Comp"},
		{at("a.tsx", 4, 6, ""), "b", ""},
		{at("a.tsx", 5, 1, "div"), "div", ""},
		{at("a.tsx", 99, 1, "div"), "div", ""},
		{at("a.tsx", -1, -1, "div"), "div", ""},
		{at("bom.tsx", 1, 1, "p"), "p", "p"},
		{at("bom.tsx", 3, 1, "u"), "u", "u"},
		{at("a.vue", 2, 1, ""), "MyButton", "my-button"},
		{at("a.vue", 3, 1, "a"), "a", "component"},
		{at("a.html", 1, 1, "div"), "div", "DIV"},
		{at("ação.jsx", 1, 1, ""), "Ação", "Ação"},
	} {
		got := check(NewFiles(f.Project, isSource), c.place, c.running)
		if got.File != c.place.File || got.Tag != c.want || (got.Line > 0) != (c.want != "") {
			t.Errorf("%+v as %s: got %+v, want the tag %q", *c.place, c.running, *got, c.want)
		}
	}
}
