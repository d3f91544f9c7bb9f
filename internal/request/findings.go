package request

import "encoding/json"

// Findings is what a search of the source found for a pick.
type Findings struct {
	List []Finding `json:"list,omitempty"`
	// Partial says that the project was too large to search whole, so even a
	// single match is only a candidate.
	Partial bool `json:"partial,omitempty"`
	// Sources maps each file with a match to the hash of its text at the search.
	Sources map[string]string `json:"sources,omitempty"`
}

// FindingKind says what was looked for.
type FindingKind string

// The kinds of finding.
const (
	// FindingKindText is where one of an element's texts is written.
	FindingKindText FindingKind = "text"
	// FindingKindAttribute is where the words of an attribute such as placeholder are written.
	FindingKindAttribute FindingKind = "attribute"
	// FindingKindState lists the attributes in the source that decide a state such as disabled.
	FindingKindState FindingKind = "state"
	// FindingKindClasses lists the literals outside its tags that give the element classes.
	FindingKindClasses FindingKind = "classes"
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
	Index int `json:"index"`
	// Name is the attribute, or the CSS variable of a rule.
	Name    string  `json:"name,omitempty"`
	Matches []Match `json:"matches"`
	// More counts the matches left out.
	More int `json:"more,omitempty"`
	// Traced says that the matches were reached from the element's tag, and are no guess.
	Traced bool `json:"traced,omitempty"`
	// Remote says that nothing but equal words ties the matches to the element.
	Remote bool `json:"remote,omitempty"`
}

// Match is one line of the source, with its text at the time of the search.
// For a state, the text is the attribute alone.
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
	spots := append([]Spot{}, p.Summaries[element].Spots...)
	for _, finding := range p.Findings.List {
		if finding.Element == element && finding.Kind == FindingKindTag {
			for _, match := range finding.Matches {
				spots = append(spots, Spot{Role: SpotRoleCandidate, Place: match.Place})
			}
		}
	}
	return spots
}

// MarshalJSON fills in Listed, so that it agrees with Spots wherever a pick is sent from.
func (p Pick) MarshalJSON() ([]byte, error) {
	p.Listed = make([][]Spot, len(p.Summaries))
	for element := range p.Summaries {
		p.Listed[element] = p.Spots(element)
	}
	type fields Pick
	return json.Marshal(fields(p))
}
