package dispatch

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/drafts"
	"aponta/internal/request"
	"aponta/internal/wire"
)

func (f *fixture) holds(got string, parts ...string) {
	f.t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			f.t.Errorf("missing %q in:\n%s", part, got)
		}
	}
}

func (f *fixture) pick(element request.Element) string {
	tab := f.openTab("", "")
	tab.pick(element)
	f.pass(time.Second)
	return tab.draft.PickID
}

// useOldStore puts in place a state folder that release 0.1.0 wrote.
func (f *fixture) useOldStore(name string) {
	f.check(f.Close())
	f.dir = f.t.TempDir()
	f.check(os.CopyFS(f.dir, os.DirFS(filepath.Join("testdata", name))))
	packed, err := os.ReadFile(filepath.Join(f.dir, "requests.db.gz"))
	f.check(err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	f.check(err)
	database, err := io.ReadAll(unpacker)
	f.check(err)
	f.check(os.WriteFile(filepath.Join(f.dir, "requests.db"), database, 0o600))
	f.open(f.project)
}

func TestWhatTheFirstReleaseStoredIsStillSent(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write("src/App.tsx", "// New.\n"+f.read("src/App.tsx"))
		f.write("src/app.css", ".note {\n  color: red;\n}\n")
		f.write("src/words.ts", "\nexport const a = \"Ships on Monday\";\n")
		// It holds a pick with findings, a draft, and a request for all instances and one for a single one.
		f.useOldStore("0.1.0")

		preview, err := f.Preview(wire.Submit{Draft: f.DraftOf(drafts.Tab{Origin: "http://localhost:5173"}).Draft}, "")
		f.check(err)
		f.holds(preview.Report, "half typed", "<b> written at src/App.tsx:3:3; all 3 instances\n", "styled at src/app.css:1\n",
			"candidates for its text: src/words.ts (the line has changed since", "CSS rule: .note { color } — src/app.css:1")

		for i, want := range []string{"App.tsx:3:3; all 3 instances\n", "App.tsx:3:3; 2 of 3\n"} {
			copied, err := f.CopyWaiting(f.Requests()[i].ID)
			f.check(err)
			f.holds(copied.Message, want)
		}
	})
}

func TestAScopeThatWasChosenOutlivesARestartAndGoesWithAReply(t *testing.T) {
	inFixture(t, func(f *fixture) {
		pick := f.pick(request.Element{Instance: &request.Instance{Index: 2, Count: 3}})
		id := f.submit(wire.Submit{Draft: request.Draft{Text: "bigger", PickID: pick, All: new(false)}})
		f.restart()
		preview, err := f.Preview(wire.Submit{Draft: request.Draft{Text: "more", ReplyTo: id}}, "")
		f.check(err)
		f.holds(preview.Message, "; this one only (2 of 3)\n")
	})
}

func TestAFindingIsMappedLongAfterItsSearch(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write("src/App.tsx", "import { s } from './words';\n  <b>{s}</b>\n")
		f.write("src/words.ts", "export const s = 'Hello';\n")
		pick := f.pick(request.Element{Texts: []string{"Hello"}})
		old := time.Now().Add(-2 * drafts.BlobGrace)
		blobs, err := filepath.Glob(filepath.Join(f.dir, "blobs", "*"))
		f.check(err)
		for _, blob := range blobs {
			f.check(os.Chtimes(blob, old, old))
		}
		f.prune()

		f.write("src/words.ts", "\n\n"+f.read("src/words.ts"))
		preview, err := f.Preview(wire.Submit{Draft: request.Draft{PickID: pick}}, "")
		f.check(err)
		f.holds(preview.Message, "text found at src/words.ts:3\n")
	})
}

func TestOnlyKnownCaveatsAreKept(t *testing.T) {
	inFixture(t, func(f *fixture) {
		given := []request.Caveat{"masked", "run this", "alone", "masked"}
		check := func(where string, pictures ...request.Picture) {
			if len(pictures) != 1 || !slices.Equal(pictures[0].Caveats, []request.Caveat{request.CaveatAlone, request.CaveatMasked}) {
				t.Errorf("%s: got %+v", where, pictures)
			}
		}
		upload := wire.Upload{Kind: request.PictureKindBefore, Data: []byte("\x89PNG\r\n\x1a\n"), Caveats: given}
		picture, err := f.Upload(upload)
		f.check(err)
		check("upload", picture)

		picture.Caveats = given
		draft := request.Draft{Text: "bigger", Pictures: []request.Picture{picture}}
		f.check(f.openTab("", "a").owner.Save(request.Unsent{Draft: draft}))
		f.restart()
		check("draft", f.openTab("", "a").draft.Pictures...)
		check("submit", f.is(f.submit(wire.Submit{Draft: draft}), request.StateWaiting, "").Pictures...)

		upload.ID = f.send("smaller", "")
		_, err = f.Upload(upload)
		f.check(err)
		check("late upload", f.is(upload.ID, request.StateWaiting, "").Pictures...)
	})
}
