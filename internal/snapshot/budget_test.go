package snapshot

import (
	"os"
	"strings"
	"testing"

	"aponta/internal/attribution"
)

func binaryOf(size int, fill string) string { return "\x00" + strings.Repeat(fill, size-1) }

// crowdedWorld has 2,000 bytes and room for 1,100, so its two largest binaries are left out.
func crowdedWorld(t *testing.T) *world {
	w := newWorld(t, files{
		"text.ts":       strings.Repeat("é", 300),
		"art/large.png": binaryOf(500, "l"),
		"medium.png":    binaryOf(400, "m"),
		"small.png":     binaryOf(300, "s"),
		"tiny.png":      binaryOf(200, "t"),
	})
	w.limits.projectBytes = 1100
	return w
}

func TestOverTheSizeLimitTheLargestBinariesAreNamedAndNeverWritten(t *testing.T) {
	w := crowdedWorld(t)
	changes := w.shell("a1", func() {
		w.write("text.ts", "new\n")
		w.write("small.png", binaryOf(300, "x"))
		w.write("art/large.png", binaryOf(10, "x"))
	})
	w.wantNames("uncaptured", changes.Uncaptured, "art/large.png")
	w.wantNames("written", w.undo("a1", everything).Written, "small.png", "text.ts")
	w.wantFile("small.png", binaryOf(300, "s"))
	w.wantFile("art/large.png", binaryOf(10, "x"))
	w.wantFile("medium.png", binaryOf(400, "m"))
}

func TestBothSnapshotsOfATurnLeaveOutTheSameFiles(t *testing.T) {
	for name, content := range map[string]string{"making room": "", "using more": strings.Repeat("x", 1000)} {
		t.Run(name, func(t *testing.T) {
			w := crowdedWorld(t)
			changes := w.shell("a1", func() {
				w.write("text.ts", content)
				w.must(w.Warm(t.Context()))
				w.restart()
				w.limits.projectBytes = 1100
			})
			w.wantNames("uncaptured", changes.Uncaptured)
			w.wantNames("written", w.undo("a1", everything).Written, "text.ts")
		})
	}
}

func TestALeftOutFileThatWasMovedIsNotDeleted(t *testing.T) {
	w := crowdedWorld(t)
	changes := w.shell("a1", func() { w.must(os.Rename(w.abs("medium.png"), w.abs("moved.png"))) })
	w.wantNames("uncaptured", changes.Uncaptured, "medium.png", "moved.png")
	w.wantChanges(changes)
}

func TestBinariesThatATurnAddsPastAllRoomAreLeftOut(t *testing.T) {
	w := crowdedWorld(t)
	w.must(w.Begin("a1"))
	w.write("text.ts", "new\n")
	w.write("added.png", binaryOf(3000, "a"))
	changes, err := w.End("a1", attribution.Evidence{})
	w.must(err)
	w.wantNames("uncaptured", changes.Uncaptured, "added.png")
	w.wantNames("written", w.undo("a1", everything).Written, "text.ts")
}

func TestCoverageSaysWhatIsLeftOutOrWhyUndoIsOff(t *testing.T) {
	w := crowdedWorld(t)
	w.limits.fileBytes = 1000
	w.write("art/huge.mov", binaryOf(1001, "h"))
	gaps := w.Coverage().Gaps
	if len(gaps) != 2 {
		t.Fatalf("got the gaps %v", gaps)
	}
	w.wantError(gaps[0], `undone: "art/large.png", "medium.png"`)
	w.wantError(gaps[1], `undone: "art/huge.mov"`)

	w.write("more.ts", strings.Repeat("x", 600))
	w.wantError(w.Coverage().NoUndo, "text files take")
	w.limits = defaultLimits
	if coverage := w.Coverage(); !coverage.NoUndo.IsZero() || len(coverage.Gaps) > 0 {
		t.Fatalf("got %v for a project within the limits", coverage)
	}
}
