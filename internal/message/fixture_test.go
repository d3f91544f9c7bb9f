package message

import (
	"io/fs"
	"maps"
	"testing"

	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/source"
	"aponta/internal/source/sourcetest"
	"aponta/internal/text"
)

var pricing = map[string]string{
	"src/App.tsx": `export function App() {
  return plans.map((plan) => (
    <Card key={plan.id} plan={plan} />
  ));
}
import { plans } from "./data/plans";
`,
	"src/main.tsx": "render(<App />);\n",
	"src/components/Card.tsx": `export function Card({ plan }) {
  return (
    <article className={styles.card}>
      <h2>{plan.name}</h2>
      <Button variant="solid">
        Choose plan
      </Button>
    </article>
  );
}
`,
	"src/components/ui/button.tsx": "export function Button(props) {\n  return <button {...props} />;\n}\n",
	"src/data/plans.ts":            "export const plans = [\n  { id: \"free\", name: \"Starter\" },\n  { id: \"pro\", name: \"Professional\" },\n];\n",
}

func at(file string, line, column int, tag string) *request.Place {
	return &request.Place{File: file, Line: line, Column: column, Tag: tag}
}

func owners() []request.Frame {
	return []request.Frame{{Name: "Card", Key: "pro", Site: at("src/App.tsx", 3, 5, "")}, {Name: "App", Site: at("src/main.tsx", 1, 8, "")}}
}

func button() request.Element {
	return request.Element{
		Tag:      "button",
		Texts:    []string{"Choose plan"},
		Place:    at("src/components/ui/button.tsx", 2, 10, "button"),
		Chain:    append([]request.Frame{{Name: "Button", Root: true, Site: at("src/components/Card.tsx", 5, 7, "")}}, owners()...),
		Instance: &request.Instance{Index: 2, Count: 3},
	}
}

func heading() request.Element {
	return request.Element{Tag: "h2", Texts: []string{"Professional"}, Place: at("src/components/Card.tsx", 4, 7, "h2"), Chain: owners()}
}

type fixture struct {
	*sourcetest.Folder
	blobs map[string][]byte
}

func newFixture(t testing.TB, sets ...map[string]string) *fixture {
	return &fixture{Folder: sourcetest.New(t, sets...), blobs: map[string][]byte{}}
}

func (f *fixture) input(pick request.Pick, blobs map[string][]byte, err error) Input {
	f.Helper()
	f.Must(err)
	findings, searched := search.Run(f.Project, pick)
	pick.Findings = findings
	maps.Copy(f.blobs, blobs)
	maps.Copy(f.blobs, searched)
	return Input{
		Request: request.Request{ID: "7f3a", Text: "make it green", Lang: text.LangEN},
		Pick:    &pick,
		Cwd:     f.Root,
		Blob: func(hash string) ([]byte, error) {
			if blob, ok := f.blobs[hash]; ok {
				return blob, nil
			}
			return nil, fs.ErrNotExist
		},
	}
}

func (f *fixture) pick(elements ...request.Element) Input {
	f.Helper()
	return f.input(source.Anchor(f.Project, request.Selection{Elements: elements, Page: request.Page{Route: "/", Width: 1280, Height: 800}}))
}

func (f *fixture) message(in Input) string {
	message, _ := Render(f.Project, in)
	return message
}

func (f *fixture) report(in Input) string {
	_, report := Render(f.Project, in)
	return report
}
