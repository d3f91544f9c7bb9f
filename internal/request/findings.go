package request

// Findings is what a search of the source found for a pick.
type Findings struct {
	List []Finding `json:"list,omitempty"`
	// Partial says that the project was too large to search whole, so even a
	// single match is only a candidate.
	Partial bool `json:"partial,omitempty"`
}

// FindingKind says what was looked for.
type FindingKind string

// The kinds of finding.
const (
	// FindingKindText is where one of an element's texts is written.
	FindingKindText FindingKind = "text"
	// FindingKindRule is where one of its CSS rules is written.
	FindingKindRule FindingKind = "rule"
	// FindingKindTag is where an element with no place may be written.
	FindingKindTag FindingKind = "tag"
)

// Finding holds the lines that match one thing about one element, best first.
type Finding struct {
	Element int         `json:"element"`
	Kind    FindingKind `json:"kind"`
	// Index is into the element's Texts or Rules.
	Index   int     `json:"index"`
	Matches []Match `json:"matches"`
	// More counts the matches left out.
	More int `json:"more,omitempty"`
}

// Match is one line of the source, with its text at the time of the search.
type Match struct {
	Place Place  `json:"place"`
	Text  string `json:"text"`
}

// Spots returns the places that the panel lists for an element: its summary's,
// then the candidates that the search found for its tag.
func (p *Pick) Spots(element int) []Spot {
	if element < 0 || element >= len(p.Summaries) {
		return nil
	}
	spots := append([]Spot(nil), p.Summaries[element].Spots...)
	for _, finding := range p.Findings.List {
		if finding.Element == element && finding.Kind == FindingKindTag {
			for _, match := range finding.Matches {
				spots = append(spots, Spot{Role: SpotRoleCandidate, Place: match.Place})
			}
		}
	}
	return spots
}
