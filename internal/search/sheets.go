package search

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/source"
)

// sheets reads the project's stylesheets as they are needed.
type sheets struct {
	project *project.Project
	files   *source.Files
	// names lists every file that may hold styles.
	names []string
	// glanced holds each file's bytes from where its styles start.
	glanced map[string]string
	parsed  map[string]*sheet
	rules   map[*sheet][]*writtenRule
}

func newSheets(p *project.Project, files *source.Files, all []string) *sheets {
	s := &sheets{project: p, files: files, glanced: map[string]string{}, parsed: map[string]*sheet{}, rules: map[*sheet][]*writtenRule{}}
	for _, name := range all {
		if HoldsStyles(name) {
			s.names = append(s.names, name)
		}
	}
	return s
}

// mentions spares the checked read and the parse of a file whose styles lack a word.
func (s *sheets) mentions(name, word string) bool {
	styles, known := s.glanced[name]
	if !known {
		var buffer bytes.Buffer
		glance(&buffer, s.project.Abs(name))
		content := buffer.Bytes()
		if !isStylesheet(name) {
			_, content, _ = bytes.Cut(content, []byte("<style"))
		}
		styles = string(content)
		s.glanced[name] = styles
	}
	return strings.Contains(styles, word)
}

// get returns nil for a file that is missing or too large.
func (s *sheets) get(name string) *sheet {
	parsed, known := s.parsed[name]
	if known {
		return parsed
	}
	if file := s.files.Get(name); file != nil && len(file.Raw) <= maxSearchedFile {
		parsed = parseSheet(name, file)
	}
	s.parsed[name] = parsed
	return parsed
}

// imported finds the sheet that an @import or @use names. A name that is not
// beside the importer is taken to start with an alias or a load path.
func (s *sheets) imported(from, specifier string) *sheet {
	for _, name := range sheetNames(path.Join(path.Dir(from), specifier)) {
		if _, exists := slices.BinarySearch(s.names, name); exists {
			return s.get(name)
		}
	}
	if strings.HasPrefix(specifier, ".") || !strings.Contains(specifier, "/") {
		return nil
	}
	_, unaliased, _ := strings.Cut(specifier, "/")
	endings := sheetNames("/" + unaliased)
	fitting := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool {
		return !slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix("/"+name, ending) })
	})
	fitting = topBy(fitting, func(name string) int { return source.Nearness(name, []string{from}) })
	if len(fitting) != 1 {
		return nil
	}
	return s.get(fitting[0])
}

func sheetNames(stem string) (names []string) {
	partial := path.Join(path.Dir(stem), "_"+path.Base(stem))
	for _, ending := range []string{"", ".scss", ".css", ".less", "/_index.scss", "/index.scss"} {
		names = append(names, stem+ending, partial+ending)
	}
	return names
}

// hinted returns the files that the page's hint at a rule's sheet fits best, nearest to near.
func (s *sheets) hinted(hint string, near []string) []string {
	if strings.Contains(hint, "/_next/") {
		return nil
	}
	names := topBy(s.names, func(name string) int { return sharedEnding(hint, name) })
	if len(names) == 0 || sharedEnding(hint, names[0]) == 0 {
		return nil
	}
	return topBy(names, func(name string) int { return source.Nearness(name, near) })
}

// sharedEnding counts the trailing path segments that a hint and a file share.
func sharedEnding(hint, file string) (shared int) {
	if !strings.HasSuffix(hint, path.Base(file)) {
		return 0
	}
	a := strings.Split(strings.ReplaceAll(hint, `\`, "/"), "/")
	b := strings.Split(file, "/")
	for shared < min(len(a), len(b)) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		shared++
	}
	return shared
}
