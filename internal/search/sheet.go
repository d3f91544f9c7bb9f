package search

import (
	"regexp"
	"strings"

	"aponta/internal/redact"
	"aponta/internal/source"
)

// sheet is a parsed stylesheet, or the <style> elements of a component: CSS, SCSS or Less.
type sheet struct {
	name       string
	file       *source.File
	statements []*statement
}

// statement is a declaration, an at-rule or a style rule, without its comments.
type statement struct {
	sheet *sheet
	// offset and end bound the head in the file's Text, and after is past the ";" or "{" that follows it.
	offset, end, after int
	parent             *statement
	// head is all of a declaration, or what comes before a block.
	head     string
	hasBlock bool
	block    []*statement
}

func (s *statement) hit(score int) hit { return hitAt(s.sheet.name, s.sheet.file, s.offset, score) }

var styleElement = regexp.MustCompile(`(?is)<style\b[^>]*>(.*?)</style>`)

func parseSheet(name string, file *source.File) *sheet {
	s := &sheet{name: name, file: file}
	if isStylesheet(name) {
		s.statements = s.parse(0, len(file.Text))
		return s
	}
	for _, span := range styleElement.FindAllStringSubmatchIndex(file.Text, -1) {
		s.statements = append(s.statements, s.parse(span[2], span[3])...)
	}
	return s
}

func (s *sheet) parse(from, to int) []*statement {
	const deepest = 32
	top := &statement{}
	open := []*statement{top}
	for at := from; at < to && len(open) < deepest; {
		next, stop, end := s.readHead(at, to)
		at = end
		parent := open[len(open)-1]
		next.parent = parent
		if next.head != "" {
			parent.block = append(parent.block, next)
		}
		switch stop {
		case "{":
			next.hasBlock = true
			open = append(open, next)
		case "}":
			open = open[:max(1, len(open)-1)]
		}
	}
	return top.block
}

// readHead reads up to and including a "{", a "}" or a ";".
func (s *sheet) readHead(at, to int) (next *statement, stop string, end int) {
	text := s.file.Text
	next = &statement{sheet: s}
	var head strings.Builder
	for at < to && stop == "" {
		piece, isComment := nextPiece(text[at:to], head.Len() == 0 || strings.IndexByte(" \t\n,", text[at-1]) >= 0)
		switch {
		case piece == "{", piece == "}", piece == ";":
			stop = piece
		case isComment:
		case head.Len() > 0:
			head.WriteString(piece)
		case strings.TrimSpace(piece) != "":
			next.offset = at
			head.WriteString(piece)
		}
		at += len(piece)
		if stop == "" && !isComment && strings.TrimSpace(piece) != "" {
			next.end = at
		}
	}
	next.after = at
	if stop == "}" || stop == "" {
		next.after = next.end
	}
	next.head = redact.Squeeze(head.String())
	return next, stop, at
}

// nextPiece returns the comment, string, escape, interpolation or byte that s starts with.
func nextPiece(s string, lineCommentFits bool) (piece string, isComment bool) {
	upTo := func(skip int, closer string) string {
		if end := strings.Index(s[skip:], closer); end >= 0 {
			return s[:skip+end+len(closer)]
		}
		return s
	}
	switch {
	case strings.HasPrefix(s, "/*"):
		return upTo(2, "*/"), true
	case strings.HasPrefix(s, "//") && lineCommentFits:
		return upTo(2, "\n"), true
	case strings.HasPrefix(s, "#{"), strings.HasPrefix(s, "@{"):
		return upTo(2, "}"), false
	case s[0] == '\\':
		return s[:min(2, len(s))], false
	case s[0] == '"' || s[0] == '\'':
		end := 1
		for ; end < len(s) && s[end] != s[0] && s[end] != '\n'; end++ {
			if s[end] == '\\' {
				end++
			}
		}
		return s[:min(end+1, len(s))], false
	}
	return s[:1], false
}
