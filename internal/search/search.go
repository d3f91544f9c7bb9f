// Package search finds where a pick's texts and CSS rules are written.
package search

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
)

// A search stops at these limits, and then calls every match a candidate.
const (
	maxSearchedFile  = 1 << 20
	maxSearchedBytes = 96 << 20
	maxTextProbes    = 12
	maxRuleProbes    = 24
)

// Text in these files is a copy of the app's, or is never shown.
var offStage = regexp.MustCompile(`(?i)(?:^|/)(?:node_modules|vendor|__tests__|__snapshots__|e2e|cypress)/|` +
	`[._](?:test|spec|stories|cy|min|d)\.\w+$|(?:^|/)(?:package|package-lock|pnpm-lock|readme|changelog)\.\w+$`)

// Run finds where a pick's texts and CSS rules are written, and candidates
// for elements with no place. It reads much of the project, so it runs while
// the user types, and delivery looks again only in the files that matched.
func Run(p *project.Project, pick request.Pick) request.Findings {
	files := source.NewFiles(p, source.Quotable)
	probes := probesFor(files, pick)
	if len(probes) == 0 {
		return request.Findings{}
	}
	names, err := p.Files()
	hits, whole := scan(p, nearestFirst(names, pick.File()), probes)
	findings := request.Findings{Partial: err != nil || !whole}
	for i, look := range probes {
		kept := best(hits[i])
		if look.Kind == request.FindingKindText {
			kept = fedFirst(files, pick, kept)
		}
		for _, h := range first(kept, maxMatches) {
			if src := files.Get(h.Place.File); src != nil {
				h.Text = redact.Quote(src.Line(h.Place.Line))
				look.Matches = append(look.Matches, h.Match)
			}
		}
		look.More = max(0, len(kept)-maxMatches)
		if len(look.Matches) > 0 {
			findings.List = append(findings.List, look.Finding)
		}
	}
	return findings
}

func probesFor(files *source.Files, pick request.Pick) []probe {
	var tags, texts, rules []probe
	for index, e := range pick.Selection.Elements {
		if e.Tag == "" {
			continue
		}
		aim := func(kind request.FindingKind, i int) probe {
			return newProbe(e, request.Finding{Element: index, Kind: kind, Index: i})
		}
		if !pick.Summaries[index].Unknown.IsZero() {
			tags = append(tags, aim(request.FindingKindTag, 0))
		}
		own := ownMarkup(files, pick.Summaries[index])
		for i, words := range e.Texts {
			if utf8.RuneCountInString(words) > 1 && !writtenIn(own, words) {
				texts = append(texts, aim(request.FindingKindText, i))
			}
		}
		for i := range e.Rules {
			rules = append(rules, aim(request.FindingKindRule, i))
		}
	}
	// Every element's first text comes before any element's second.
	byIndex := func(a, b probe) int { return cmp.Compare(a.Index, b.Index) }
	slices.SortStableFunc(texts, byIndex)
	slices.SortStableFunc(rules, byIndex)
	return slices.Concat(tags, first(texts, maxTextProbes), first(rules, maxRuleProbes))
}

// ownMarkup returns the source of the element itself, on one line.
func ownMarkup(files *source.Files, summary request.Summary) string {
	var lines []string
	for _, spot := range summary.Spots {
		if src := files.Get(spot.Place.File); spot.Role != request.SpotRoleInside && src != nil && src.Line(spot.Place.Line) != "" {
			lines = append(lines, src.Block(spot.Place.Line)...)
		}
	}
	return redact.Squeeze(strings.Join(lines, " "))
}

// writtenIn is true of words between tags. As an argument, as in t("Save"), they
// are a key, and the text that shows may be in a translation file.
func writtenIn(markup, words string) bool {
	return slices.ContainsFunc(spellings(words), func(form string) bool {
		for at := range source.Occurrences(markup, form) {
			before := strings.TrimRight(markup[:at], " ")
			if !strings.HasSuffix(strings.TrimRight(before, "\"'`"), "(") && standsAlone(markup, at, at+len(form), false) {
				return true
			}
		}
		return false
	})
}

// nearestFirst puts first the files that share the most folders with near.
func nearestFirst(names []string, near string) []string {
	var groups [][]string
	var folders []string
	for dir := path.Dir(near); dir != "."; dir = path.Dir(dir) {
		folders, groups = append(folders, dir+"/"), append(groups, nil)
	}
	folders, groups = append(folders, ""), append(groups, nil)
	for _, name := range names {
		group := slices.IndexFunc(folders, func(folder string) bool { return strings.HasPrefix(name, folder) })
		groups[group] = append(groups[group], name)
	}
	return slices.Concat(groups...)
}

// scan returns each probe's hits, and whether every file was searched.
func scan(p *project.Project, names []string, probes []probe) (hits [][]hit, whole bool) {
	hits, whole = make([][]hit, len(probes)), true
	var buffer bytes.Buffer
	total := 0
	for _, name := range names {
		if !slices.ContainsFunc(probes, func(look probe) bool { return look.wants(name) }) {
			continue
		}
		total += glance(&buffer, p.Abs(name))
		if total > maxSearchedBytes {
			return hits, false
		}
		// Only a file with a needle is worth the checked, slower read.
		files := source.NewFiles(p, func(name string) bool { return source.Quotable(name) && !offStage.MatchString(name) })
		for i, look := range probes {
			hasNeedle := func(needle string) bool { return bytes.Contains(buffer.Bytes(), []byte(needle)) }
			if look.wants(name) && slices.ContainsFunc(look.needles, hasNeedle) && files.Get(name) != nil {
				hits[i] = append(hits[i], look.hitsIn(name, files.Get(name))...)
			}
		}
	}
	return hits, whole
}

// glance fills buffer with a small regular file, or empties it.
func glance(buffer *bytes.Buffer, absolute string) (size int) {
	buffer.Reset()
	if info, err := os.Lstat(absolute); err != nil || !info.Mode().IsRegular() || info.Size() > maxSearchedFile {
		return 0
	}
	file, err := os.Open(absolute)
	if err != nil {
		return 0
	}
	defer file.Close()
	_, _ = buffer.ReadFrom(file)
	return buffer.Len()
}

func first[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }
