package message

import (
	"fmt"
	"testing"

	"aponta/internal/request"
	"aponta/internal/text"
)

func TestAllUndosAndRedosMakeOneLine(t *testing.T) {
	var many []Undone
	for n := range 9 {
		many = append(many, Undone{ID: fmt.Sprint("r", n), Files: []string{"a", fmt.Sprint("f", n)}})
	}
	mixed := []Undone{
		{ID: "11aa", Files: []string{"b", "a"}},
		{ID: "22bb", Files: []string{"a"}, Partly: true},
		{ID: "33cc", Files: []string{"c"}, Redone: true},
	}
	for _, c := range []struct {
		undone []Undone
		lang   text.Lang
		want   string
	}{
		{mixed[:1], text.LangEN, "The user undid the changes of request 11aa, so read these again before editing: a, b"},
		{mixed[2:], text.LangEN, "The user redid the changes of request 33cc, so read these again before editing: c"},
		{mixed, text.LangEN, "The user undid the changes of requests 11aa, 22bb (in part) and redid those of request 33cc, " +
			"so read these again before editing: a, b, c"},
		{mixed, text.LangPT, "O usuário desfez as alterações dos pedidos 11aa, 22bb (em parte) e refez as do pedido 33cc; " +
			"releia estes antes de editar: a, b, c"},
		{many, text.LangEN, "The user undid the changes of requests r0, r1, r2, r3, r4, r5 and 3 more, " +
			"so read these again before editing: a, f0, f1, f2, f3, f4 and 4 more"},
	} {
		f := newFixture(t)
		in := Input{Request: request.Request{ID: "7f3a", Text: "Go on.", Lang: c.lang}}
		want := f.message(in) + "\n\n" + c.want
		in.Undone = c.undone
		if got := f.message(in); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
