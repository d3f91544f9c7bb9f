package search

import (
	"bytes"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"aponta/internal/disk"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/source"
)

// A scan stops at these limits, and then every match is a candidate.
const (
	maxSearchedFile  = 1 << 20
	maxSearchedBytes = 96 << 20
)

// probe looks through the whole project for one thing about an element.
type probe struct {
	request.Finding
	// A file that has none of the needles is not worth a closer look.
	needles []string
	wants   func(name string) bool
	find    func(name string, file *source.File) []hit
	// choose keeps the best of all hits, in order, and says if nothing ties even those to the element.
	choose func(hits []hit) (kept []hit, remote bool)
}

// hit is a line that matches.
type hit struct {
	place request.Place
	score int
}

// hitAt takes an offset into the file's Text.
func hitAt(name string, file *source.File, offset, score int) hit {
	return hit{request.Place{File: name, Line: 1 + strings.Count(file.Text[:offset], "\n")}, score}
}

// best keeps the hits with the top score, one for each line.
func best(hits []hit) (kept []hit) {
	top := math.MinInt
	for _, h := range hits {
		top = max(top, h.score)
	}
	seen := map[request.Place]bool{}
	for _, h := range hits {
		if h.score == top && !seen[h.place] {
			seen[h.place] = true
			kept = append(kept, h)
		}
	}
	return kept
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
		files := source.NewFiles(p, isSearched)
		for i, look := range probes {
			hasNeedle := func(needle string) bool { return bytes.Contains(buffer.Bytes(), []byte(needle)) }
			if look.wants(name) && slices.ContainsFunc(look.needles, hasNeedle) && files.Get(name) != nil {
				hits[i] = append(hits[i], look.find(name, files.Get(name))...)
			}
		}
	}
	return hits, whole
}

// glance fills buffer with a small regular file, or empties it.
func glance(buffer *bytes.Buffer, absolute string) (size int) {
	buffer.Reset()
	if info, err := os.Lstat(absolute); err != nil || !disk.IsFile(absolute, info) || info.Size() > maxSearchedFile {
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

func isSearched(name string) bool { return source.Quotable(name) && !source.IsNonAppFile(name) }
