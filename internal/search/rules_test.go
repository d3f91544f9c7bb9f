package search

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/source/sourcetest"
)

var styles = map[string]string{
	"src/css/_mixins.scss": `@mixin mobile() {
  @at-root .mobile#{&} {
    @content;
  }
}
@mixin pressable($ink) {
  cursor: pointer;
  &:hover { color: $ink; }
}
@mixin unused { .card { color: red; } }`,
	"src/Cartão novo.scss": `@use "./css/mixins" as m;
.app {
  .card {
    color: red; // It's {red}.
    &--wide, &--full { width: 100%; }
    &__title {
      @include m.pressable(blue);
      @include m.mobile { display: none; }
      @include from-a-library(wide) { float: left; }
    }
    @media (min-width: 600px) { margin: 0; }
    @media (min-width: 900px) { margin: 0; }
  }
  .card { margin-top: 0; margin-bottom: 0; }
  .card { .icon { top: 0; } }
}
@keyframes spin { to { top: 0; } }`,
	"src/other.scss":   ".app .card { color: red; }\n.lone { color: red; }",
	"admin/other.scss": ".lone { color: red; }",
}

func TestRulesInSCSS(t *testing.T) {
	const card = "src/Cartão novo.scss"
	saved := map[string]string{}
	for name, content := range styles {
		saved[name] = "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n")
	}
	folder := sourcetest.New(t, saved)
	sheets := newSheets(folder.Project, source.NewFiles(folder.Project, source.Quotable), slices.Sorted(maps.Keys(styles)))
	for _, c := range []struct{ selector, sheet, condition, declaration, want string }{
		{".app .card", card, "", "color: red", card + ":3"},
		{".app .card", card, "", "margin: 0px", card + ":14"},
		{".app .card", card, "", "padding: 0px", ""},
		{".app .card--wide, .app .card--full", card, "", "width: 100%", card + ":5"},
		{".app .card__title", card, "", "cursor: pointer", card + ":6"},
		{".app .card__title:hover", card, "", "color: blue", "src/css/_mixins.scss:8"},
		{".mobile.app .card__title", card, "", "display: none", card + ":8"},
		{".app .card__title", card, "@media (width >= 1200px)", "float: left", card + ":9"},
		{".app .card", card, "@media (width >= 900px)", "margin: 0px", card + ":12"},
		{".app .card", card, "@media print", "margin: 0px", ""},
		{".card", card, "", "color: red", ""},
		{"to", card, "", "top: 0px", ""},
		{".lone", card, "", "color: red", ""},
		{".lone", "other.scss", "", "color: red", "src/other.scss:2"},
		{".lone", "", "", "color: red", "src/other.scss:2"},
	} {
		rule := request.StyleRule{Selector: c.selector, Sheet: c.sheet, Condition: c.condition, Properties: []string{c.declaration}}
		var got []string
		for _, h := range sheets.findRule(rule, "", []string{"src/App.tsx"}) {
			got = append(got, h.place.String())
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, seed := range []string{".a { &-b, c { d: '\\'' } }", "@media a { /* ", "}}} a[b=\"", "#{", "<style>a{}</style>", "@mixin a { b { @include a { @content } } } @include a;"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, css string) {
		file := source.NewFile([]byte(css))
		for _, name := range []string{"a.scss", "a.vue"} {
			for _, rule := range newSheets(nil, nil, nil).rulesOf(parseSheet(name, file)) {
				if start := file.Text[rule.at.offset:]; strings.TrimSpace(start[:1]) == "" {
					t.Errorf("a rule starts at %q", start)
				}
			}
		}
	})
}
