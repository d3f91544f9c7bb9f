package search

import (
	"aponta/internal/request"
	"aponta/internal/source"
)

// Fresh is a finding as it stands against the source now.
type Fresh struct {
	request.Finding
	Places []request.Place
	// Lost are the matches whose files no longer hold them.
	Lost []request.Match
	// Sure is set when there is one match and the whole project was searched.
	Sure bool
}

// Refresh searches again in the few files that matched at the pick.
func Refresh(files *source.Files, pick request.Pick) (all []Fresh) {
	for _, finding := range pick.Findings.List {
		fresh := searchAgain(files, newProbe(pick.Selection.Elements[finding.Element], finding))
		count := len(fresh.Places) + len(fresh.Lost)
		if count == 0 {
			continue
		}
		fresh.Sure = count == 1 && len(finding.Matches) == 1 && !pick.Findings.Partial
		if fresh.Sure && finding.Kind == request.FindingKindText {
			words := pick.Selection.Elements[finding.Element].Texts[finding.Index]
			fresh.Sure = isDistinctive(words) || feeds(files, pick, finding.Matches[0].Place.File)
		}
		all = append(all, fresh)
	}
	return all
}

func searchAgain(files *source.Files, look probe) Fresh {
	fresh := Fresh{Finding: look.Finding}
	var hits []hit
	seen := map[string]bool{}
	for _, match := range look.Matches {
		name := match.Place.File
		file := files.Get(name)
		if file == nil || seen[name] {
			continue
		}
		seen[name] = true
		again := look.hitsIn(name, file)
		if len(again) == 0 {
			fresh.Lost = append(fresh.Lost, match)
		}
		hits = append(hits, again...)
	}
	for _, hit := range first(best(hits), maxMatches) {
		fresh.Places = append(fresh.Places, hit.Place)
	}
	return fresh
}
