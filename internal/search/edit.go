package search

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/source"
)

// This file gives rules and declarations with their byte ranges, for whoever edits them.

// Sheets reads one version of a project's stylesheets.
type Sheets struct{ sheets *sheets }

// NewSheets takes the names of all the project's files, or of those that HoldsStyles.
func NewSheets(p *project.Project, files *source.Files, names []string) Sheets {
	return Sheets{newSheets(p, files, names)}
}

// HoldsStyles reports whether a file is a stylesheet of the app's, or may have a <style> element.
func HoldsStyles(name string) bool {
	return (isStylesheet(name) || embedsStyles(name)) && isSearched(name)
}

// Block is the braces of a rule. Offsets count in the file as it is on disk.
type Block struct {
	File string
	// Start is that of the selector, and Open is just past the "{".
	Start, Open int
	// Statements are its own declarations and at-rules without a block, and not those of a mixin.
	Statements []Statement
}

// Statement is a declaration, or an at-rule whose Name starts with "@".
type Statement struct {
	File        string
	Name, Value string
	// End leaves out the ";", and After does not.
	Start, ValueStart, End, After int
}

// Blocks returns the blocks that fit a rule of the page best. One in a mixin or a loop makes other rules too, and is left out.
func (s Sheets) Blocks(rule request.StyleRule, near []string) (blocks []Block) {
	var found []*statement
	scores := map[*statement]int{}
	for written, score := range s.sheets.fitting(rule, near) {
		if !slices.Contains(found, written.at) {
			found = append(found, written.at)
			scores[written.at] = score
		}
	}
	found = topBy(found, func(at *statement) int { return scores[at] })
	for _, at := range topBy(found, func(at *statement) int { return source.Nearness(at.sheet.name, near) }) {
		if at.hasBlock && !at.isRepeated() {
			blocks = append(blocks, at.asBlock())
		}
	}
	return blocks
}

// Declarations returns those of every sheet.
func (s Sheets) Declarations() (all []Statement) {
	for _, parsed := range s.all() {
		all = appendDeclarations(all, parsed.statements)
	}
	return all
}

var className = regexp.MustCompile(`\.([a-zA-Z_][\w-]*)`)

// Classes returns, sorted, the classes that selectors name. A CSS module's are left out, as the page has other names for them.
func (s Sheets) Classes() (names []string) {
	for _, parsed := range s.all() {
		if strings.Contains(parsed.name, ".module.") {
			continue
		}
		for _, rule := range s.sheets.rulesOf(parsed) {
			for _, match := range className.FindAllStringSubmatch(strings.Join(rule.selectors, " "), -1) {
				names = append(names, match[1])
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s Sheets) all() (all []*sheet) {
	for _, name := range s.sheets.names {
		hasStyles := isStylesheet(name) || s.sheets.mentions(name, ":")
		if hasStyles && s.sheets.get(name) != nil {
			all = append(all, s.sheets.get(name))
		}
	}
	return all
}

// appendDeclarations gives no offsets, which would cost a count of lines for each.
func appendDeclarations(all []Statement, statements []*statement) []Statement {
	for _, s := range statements {
		name, value, isDeclaration := strings.Cut(s.head, ":")
		switch {
		case s.hasBlock && !strings.HasPrefix(s.head, "@property") && !strings.HasPrefix(s.head, "@keyframes"):
			all = appendDeclarations(all, s.block)
		case !s.hasBlock && isDeclaration && s.head[0] != '@':
			all = append(all, Statement{File: s.sheet.name, Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)})
		}
	}
	return all
}

// DeclarationsIn reads a piece of CSS that is in no file.
func DeclarationsIn(css string) []Statement {
	return appendDeclarations(nil, parseSheet(".css", source.NewFile([]byte(css))).statements)
}

var repeater = regexp.MustCompile(`^@(?:mixin|each|for|while)\b`)

func (s *statement) isRepeated() bool {
	return s != nil && (repeater.MatchString(s.head) || s.parent.isRepeated())
}

func (s *statement) asBlock() Block {
	block := Block{File: s.sheet.name, Start: s.sheet.rawOffset(s.offset), Open: s.sheet.rawOffset(s.after)}
	for _, inner := range s.block {
		if !inner.hasBlock {
			block.Statements = append(block.Statements, inner.asStatement())
		}
	}
	return block
}

func (s *statement) asStatement() Statement {
	written := s.sheet.file.Text[s.offset:s.end]
	_, value, _ := strings.Cut(written, ":")
	value = strings.TrimSpace(value)
	raw := s.sheet.rawOffset
	return Statement{
		File: s.sheet.name, Name: strings.ToLower(nameOf(s.head)), Value: value,
		Start: raw(s.offset), ValueStart: raw(s.end - len(value)), End: raw(s.end), After: raw(s.after),
	}
}

// rawOffset maps an offset in the file's Text, which has no BOM and no CRLF, to one in the file on disk.
func (s *sheet) rawOffset(offset int) int {
	raw := s.file.Raw
	at := len(raw) - len(strings.TrimPrefix(raw, "\uFEFF"))
	if len(raw)-at == len(s.file.Text) {
		return at + offset
	}
	for range offset {
		if strings.HasPrefix(raw[at:], "\r\n") {
			at++
		}
		at++
	}
	return at
}

// BlockIn reads the text of a style attribute as the inside of a block.
func BlockIn(declarations string) Block {
	parsed := parseSheet(".css", source.NewFile([]byte(declarations)))
	return (&statement{sheet: parsed, block: parsed.statements}).asBlock()
}
