// Package search finds where a pick's texts, states, classes and CSS rules are
// written. It traces them from the element's tag, and scans the project only
// for what no trace reaches.
package search

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/trace"
)

const (
	// maxMatches caps the lines that one finding names.
	maxMatches = 3
	maxProbes  = 12
)

// WordAttributes hold words that are shown or read out, in the order in which a message names them.
var WordAttributes = []string{"placeholder", "value", "label", "alt", "aria-label", "title", "aria-placeholder", "aria-description"}

// run is one search for one pick.
type run struct {
	project *project.Project
	pick    request.Pick
	files   *source.Files
	tracer  *trace.Tracer
	names   func() []string
	sheets  func() *sheets
	// probes are what is left for the scan.
	probes   []probe
	findings request.Findings
}

// Run returns a pick's findings, and by hash the text of each file that they
// name. It may read much of the project, so it runs while the user types.
func Run(p *project.Project, pick request.Pick) (request.Findings, map[string][]byte) {
	r := &run{project: p, pick: pick, files: source.NewFiles(p, source.Quotable)}
	r.names = sync.OnceValue(r.listFiles)
	r.sheets = sync.OnceValue(func() *sheets { return newSheets(p, r.files, r.names()) })
	r.tracer = trace.New(r.files, r.names, pick.Selection.Page.Lang)
	for index, e := range pick.Selection.Elements {
		if e.Tag != "" {
			r.element(index, e)
		}
	}
	r.scanForProbes()

	var matched []string
	for _, finding := range r.findings.List {
		for _, match := range finding.Matches {
			matched = append(matched, match.Place.File)
		}
	}
	hashes, blobs := r.files.Pin(matched)
	if len(hashes) > 0 {
		r.findings.Sources = hashes
	}
	return r.findings, blobs
}

func (r *run) listFiles() []string {
	names, err := r.project.Files()
	r.findings.Partial = r.findings.Partial || err != nil
	return names
}

func (r *run) element(index int, e request.Element) {
	tag := r.tagOf(e.Place, e.Key, e.Chain)
	if !r.pick.Summaries[index].Unknown.IsZero() {
		r.addProbe(request.Finding{Element: index, Kind: request.FindingKindTag}, tagProbe(e))
	}
	for i, words := range e.Texts {
		holder := r.holderOf(e, i, tag)
		r.addWords(request.Finding{Element: index, Kind: request.FindingKindText, Index: i}, holder, words, r.tracer.Text(holder, words))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
		r.attribute(index, tag, name, e.Attributes[name])
	}
	if len(e.Texts) == 0 && e.Name != "" && e.Attributes["label"] == "" {
		label := r.tracer.Label(tag, e.Name)
		r.addTraced(request.Finding{Element: index, Kind: request.FindingKindAttribute, Name: "label", Traced: label.Sure}, label.Origins)
	}
	r.addTraced(request.Finding{Element: index, Kind: request.FindingKindClasses, Traced: true}, r.tracer.Classes(tag, e.Classes))
	for i, rule := range e.Rules {
		for _, variable := range variablesOf(rule) {
			finding := request.Finding{Element: index, Kind: request.FindingKindRule, Index: i, Name: variable}
			r.addHits(finding, r.sheets().findRule(rule, variable, tag.Files()))
		}
	}
}

// variablesOf lists the variables that a rule is there to define. Any other rule is looked for once, whole.
func variablesOf(rule request.StyleRule) (names []string) {
	if rule.Role != request.RuleRoleVariable {
		return []string{""}
	}
	for _, declaration := range rule.Properties {
		names = append(names, nameOf(declaration))
	}
	return names
}

func (r *run) attribute(index int, tag trace.Tag, name, words string) {
	finding := request.Finding{Element: index, Kind: request.FindingKindAttribute, Name: name}
	if slices.Contains(WordAttributes, name) {
		r.addWords(finding, tag, words, r.tracer.Attribute(tag, name, words))
		return
	}
	finding.Kind, finding.Traced = request.FindingKindState, true
	r.addTraced(finding, r.tracer.State(tag, name))
}

func (r *run) holderOf(e request.Element, text int, own trace.Tag) trace.Tag {
	for _, holder := range e.Holders {
		if holder.Text == text {
			return r.tagOf(holder.Place, holder.Key, holder.Chain)
		}
	}
	return own
}

func (r *run) tagOf(place *request.Place, key string, chain []request.Frame) trace.Tag {
	tag := trace.Tag{Place: r.unchanged(place), Key: key, Chain: slices.Clone(chain)}
	for i, frame := range chain {
		tag.Chain[i].Site = r.unchanged(frame.Site)
	}
	return tag
}

// unchanged drops the line of a place whose file was saved since the pick.
func (r *run) unchanged(place *request.Place) *request.Place {
	if place == nil {
		return nil
	}
	if file := r.files.Get(place.File); file == nil || file.Hash() != r.pick.Sources[place.File] {
		return &request.Place{File: place.File}
	}
	return place
}

// addWords keeps what a trace found, or else leaves the words for the scan. A number stands in too many places to look for.
func (r *run) addWords(finding request.Finding, tag trace.Tag, words string, traced trace.Result) {
	switch {
	case len(traced.Origins) > 0:
		finding.Traced = traced.Sure
		r.addTraced(finding, traced.Origins)
	case utf8.RuneCountInString(words) > 1 && strings.ContainsFunc(words, unicode.IsLetter):
		r.addProbe(finding, r.textProbe(soughtText{words: words, tag: tag, unseen: traced.Unseen, sections: r.tracer.Sections(tag)}))
	}
}

func (r *run) addTraced(finding request.Finding, origins []trace.Origin) {
	for _, origin := range origins {
		file := r.files.Get(origin.File)
		match := r.matchAt(request.Place{File: origin.File, Line: file.LineAt(origin.Start)})
		if finding.Kind == request.FindingKindState {
			match.Text = redact.Quote(file.Raw[origin.Start:origin.End])
		}
		if !slices.Contains(finding.Matches, match) {
			finding.Matches = append(finding.Matches, match)
		}
	}
	finding.More = max(0, len(finding.Matches)-maxMatches)
	finding.Matches = first(finding.Matches, maxMatches)
	r.add(finding)
}

func (r *run) addHits(finding request.Finding, hits []hit) {
	for _, h := range first(hits, maxMatches) {
		if r.files.Get(h.place.File) != nil {
			finding.Matches = append(finding.Matches, r.matchAt(h.place))
		}
	}
	finding.More = max(0, len(hits)-maxMatches)
	r.add(finding)
}

func (r *run) add(finding request.Finding) {
	if len(finding.Matches) > 0 {
		r.findings.List = append(r.findings.List, finding)
	}
}

func (r *run) matchAt(place request.Place) request.Match {
	return request.Match{Place: place, Text: redact.Quote(r.files.Get(place.File).Line(place.Line))}
}

func (r *run) addProbe(finding request.Finding, look probe) {
	look.Finding = finding
	r.probes = append(r.probes, look)
}

func (r *run) scanForProbes() {
	if len(r.probes) == 0 {
		return
	}
	// Every element's tag and first text come before any element's second text.
	slices.SortStableFunc(r.probes, func(a, b probe) int { return cmp.Compare(a.Index, b.Index) })
	probes := first(r.probes, maxProbes+len(r.pick.Summaries))
	hits, whole := scan(r.project, nearestFirst(r.names(), r.pick.File()), probes)
	r.findings.Partial = r.findings.Partial || !whole
	for i, look := range probes {
		if len(hits[i]) > 0 {
			kept, remote := look.choose(hits[i])
			look.Remote = remote
			r.addHits(look.Finding, kept)
		}
	}
}

func first[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }

// topBy returns the items with the highest rank, in their order.
func topBy[T any](items []T, rank func(T) int) (kept []T) {
	top := math.MinInt
	for _, item := range items {
		r := rank(item)
		if r > top {
			top, kept = r, nil
		}
		if r == top {
			kept = append(kept, item)
		}
	}
	return kept
}
