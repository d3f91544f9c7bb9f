package search

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/request"
	"aponta/internal/source"
)

var (
	imported     = regexp.MustCompile(`\b(?:from|import|require)[ (]*["']([^"'\n]+)["']`)
	translations = regexp.MustCompile(`(?i)(?:^|[/-])(?:locales?|i18n|intl|lang(?:uage)?s?|messages|translations?)[/-]|\.(?:po|ftl|arb|xlf|xliff|resx)$`)
)

// isDistinctive is true of words too many to stand elsewhere by chance. A lone
// "Monday" in the source proves nothing: the page's may come from a date.
func isDistinctive(words string) bool { return len(strings.Fields(words)) >= 3 }

// feeds reports whether a text in file has a way into the picked elements: the
// file holds one of their places, is imported by one that does, or holds translations.
func feeds(files *source.Files, pick request.Pick, file string) bool {
	if _, holdsPlace := pick.Sources[file]; holdsPlace || translations.MatchString(file) {
		return true
	}
	for name := range pick.Sources {
		src := files.Get(name)
		if src == nil {
			continue
		}
		for _, match := range imported.FindAllStringSubmatch(src.Text, -1) {
			if resolves(name, match[1], file) {
				return true
			}
		}
	}
	return false
}

// resolves takes the first part of a specifier that is not relative for an alias, as in "@/data/plans".
func resolves(importer, specifier, file string) bool {
	stem := strings.TrimSuffix(file, path.Ext(file))
	_, aliased, _ := strings.Cut(specifier, "/")
	for _, name := range []string{file, stem, stem + ".js", strings.TrimSuffix(stem, "/index")} {
		if strings.HasPrefix(specifier, ".") {
			if name == path.Join(path.Dir(importer), specifier) {
				return true
			}
		} else if aliased != "" && strings.HasSuffix("/"+name, "/"+aliased) {
			return true
		}
	}
	return false
}

// fedFirst puts first the hits in the pick's own files, then in those that feed
// it. It asks only of the nearest files, since a common word may be in thousands.
func fedFirst(files *source.Files, pick request.Pick, hits []hit) []hit {
	const mostFiles = 50
	var own, fed, others []hit
	known := map[string]bool{}
	for _, h := range hits {
		file := h.Place.File
		if _, asked := known[file]; !asked && len(known) < mostFiles {
			known[file] = feeds(files, pick, file)
		}
		switch {
		case pick.Sources[file] != "":
			own = append(own, h)
		case known[file]:
			fed = append(fed, h)
		default:
			others = append(others, h)
		}
	}
	return slices.Concat(own, fed, others)
}
