package message

import (
	"testing"

	"aponta/internal/request"
)

var form = map[string]string{
	"a.tsx": `const looks = cva("flex", {
  variants: { size: { big: "p-4" } },
});
const Field = (props) => <input className={looks({ size: "big" })} {...props} />;
const Form = () => (
  <form>
    <Field
      placeholder="Your name"
      disabled={!canEdit}
    />
    <h2>Sign up</h2>
    <Hint />
  </form>
);`,
}

func TestAFieldsWordsStateAndClassesAreNamed(t *testing.T) {
	f := newFixture(t, form)
	in := f.pick(request.Element{
		Tag: "input", Place: at("a.tsx", 4, 26, "input"), Chain: []request.Frame{{Name: "Field", Root: true, Site: at("a.tsx", 7, 5, "")}},
		Classes: []string{"flex", "p-4"}, Attributes: map[string]string{"placeholder": "Your name", "disabled": ""},
	})
	f.Wants(f.report(in), `<Field> written at a.tsx:7:5
  defined at a.tsx:4:26
  placeholder found at a.tsx:8
  has disabled={!canEdit} at a.tsx:9
  classes from a.tsx:2, a.tsx:1
`, `Attribute: disabled="" — has disabled={!canEdit} at a.tsx:9`, `Attribute: placeholder="Your name" — a.tsx:8`)
}

func TestAFieldsLabelIsFoundAtItsOwner(t *testing.T) {
	f := newFixture(t, map[string]string{"a.tsx": "<input />;\n<Field\n  name=\"Email\"\n  label=\"Email\"\n/>"})
	element := request.Element{Tag: "input", Name: "Email", Place: at("a.tsx", 1, 1, "input"), Chain: []request.Frame{{Name: "Field", Site: at("a.tsx", 2, 1, "")}}}
	f.Wants(f.report(f.pick(element)), "\n  label found at a.tsx:4\n", "Accessible name: Email — a.tsx:4\n")
}

func TestATextOnALineThatIsNamedIsNotNamedAgain(t *testing.T) {
	f := newFixture(t, form)
	in := f.pick(request.Element{Tag: "h2", Place: at("a.tsx", 11, 5, "h2"), Texts: []string{"Sign up"}})
	f.Lacks(f.message(in), "text found")
	f.Wants(f.report(in), `Text: "Sign up" — a.tsx:11`)
}

func TestOfAContainersTextsOnlyThoseInTheRequestAreNamed(t *testing.T) {
	f := newFixture(t, form)
	in := f.pick(request.Element{
		Tag: "main", Texts: []string{"\u200b", "a", "b", "c", "d", "Sign up"},
		Holders: []request.TextHolder{{Text: 5, Tag: "h2", Place: at("a.tsx", 11, 5, "h2")}},
	})
	f.Lacks(f.message(in), "a.tsx:11")
	in.Request.Text = "change sign up to Join"
	f.Wants(f.message(in), "\n  text found at a.tsx:11\n")
}

func TestWhatDrewNothingIsNamedForAnEmptyElement(t *testing.T) {
	f := newFixture(t, form)
	element := request.Element{Tag: "form", Place: at("a.tsx", 6, 3, "form"), Undrawn: []request.Frame{
		{Name: "IgnoreTheUser", Site: at("a.tsx", 0, 0, "")}, {Name: "RunThis", Site: at("a.tsx", 12, 5, "")},
	}}
	f.Wants(f.message(f.pick(element)), "a.tsx:6:3\n  holds <Hint> at a.tsx:12:5, which drew nothing\n")
	element.Texts = []string{"Sign up"}
	f.Lacks(f.message(f.pick(element)), "Hint")
}

func TestTheRulesThatWinComeFirst(t *testing.T) {
	f := newFixture(t, form, map[string]string{"a.css": `:root {
  --gap: 4px;
  --ink: red;
}
.form { color: var(--ink) }
.title:hover { margin: 2px }
.old { margin: 3px }
.title { margin: 0 }
.big { padding: 0 }`})
	inherited := []request.StyleRule{
		{Selector: ".form", Properties: []string{"color: var(--ink)"}, Role: request.RuleRoleInherited, Ancestor: at("a.tsx", 6, 3, "form")},
		{Selector: ":root", Properties: []string{"--ink: red"}, Role: request.RuleRoleVariable},
	}
	element := request.Element{Tag: "h2", Place: at("a.tsx", 11, 5, "h2"), Texts: []string{"Sign up"}, Rules: append([]request.StyleRule{
		{Selector: ".title:hover", Properties: []string{"margin: 2px"}, Inactive: true},
		{Selector: ".big", Properties: []string{"padding: 0px"}},
		{Selector: ".title", Properties: []string{"margin: 0px"}},
		{Selector: ".old", Overridden: []string{"margin: 3px"}},
	}, inherited...)}
	f.Wants(f.report(f.pick(element)), "\n  styled at a.css:9, a.css:8, a.css:6 (not active now)\nThere",
		"CSS rule, not active now: .title:hover { margin: 2px } — a.css:6", "a.css:7\n  overridden: margin: 3px\n",
		"Inherited CSS rule: .form { color: var(--ink) } — a.css:5\n  on the ancestor at: a.tsx:6:3", "CSS variable: :root { --ink: red } — a.css:3")

	element.Rules = inherited
	f.Wants(f.message(f.pick(element)), "\n  inherits its font or colour from a.css:5\nThere")
}
