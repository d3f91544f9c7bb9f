// Package direct plans the edits that need no model: which bytes of which file
// to replace. It reads the project and writes nothing.
package direct

import (
	"cmp"
	"slices"
	"strings"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Change is a planned edit of one file.
type Change struct {
	// File is from the project root, and Hash names the bytes that the splices were planned on.
	File, Hash string
	Splices    []Splice
	// Line, From and To are for the card.
	Line     int
	From, To string
	Expected request.Expected
	// Ask is the same change in words. The history has them, and an agent is offered them if the page does not show it.
	Ask text.Phrase
}

// Splice puts Text in the place of a range of bytes.
type Splice struct {
	Start, End int
	Text       string
}

// Apply returns content with splices made, which may come in any order. It fails if they overlap or reach outside it.
func Apply(content string, splices ...Splice) (string, error) {
	byStart := func(a, b Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }
	var result strings.Builder
	copied := 0
	for _, splice := range slices.SortedStableFunc(slices.Values(splices), byStart) {
		if splice.Start < copied || splice.End < splice.Start || splice.End > len(content) {
			return "", text.T("direct.badPlan")
		}
		result.WriteString(content[copied:splice.Start])
		result.WriteString(splice.Text)
		copied = splice.End
	}
	result.WriteString(content[copied:])
	return result.String(), nil
}

// Refusal is the error for a change that an agent can make and we cannot. Any
// other error is for the user to put right, and no agent is offered for it.
type Refusal struct {
	// Cause is one word, such as "computed".
	Cause string
	Why   text.Phrase
}

// Refuse returns a Refusal.
func Refuse(cause string, why text.Phrase) error { return Refusal{Cause: cause, Why: why} }

func (r Refusal) Error() string { return r.Why.EN }

func (r Refusal) Unwrap() error { return r.Why }

// Changed is the error for a file that is no longer what it was at the pick.
func Changed(file string) error { return text.T("direct.changed", file) }
