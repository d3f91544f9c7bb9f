package setup

import (
	"path/filepath"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// unknown stands for a part of a word that only running the script would tell. No file has it in its name.
const unknown = "\x00"

// maxSteps ends the reading of scripts that call each other without end.
const maxSteps = 500

// call is one program that a script runs, and the folder that it runs in.
type call struct {
	dir     string
	program string
	args    []string
}

// scriptReader follows a package's script to the programs that it ends in. It runs nothing.
type scriptReader struct {
	// packages are the folders of the project's packages.
	packages []string
	calls    []call
	steps    int
}

// script follows the script of this name, if the package around dir has one. Its last command gets the extra words.
func (r *scriptReader) script(dir, name string, extra []string) bool {
	if !isFolder(dir) {
		return false
	}
	dir = findUp(dir, "package.json")
	line := readManifest(dir).Scripts[name]
	if dir == "" || line == "" {
		return false
	}
	for _, word := range extra {
		line += " " + quote(word)
	}
	r.line(dir, line)
	return true
}

func (r *scriptReader) line(dir, line string) {
	r.steps++
	if r.steps > maxSteps {
		return
	}
	// The parser drops the byte that marks an unknown word, and a variable is as unknown.
	line = strings.ReplaceAll(line, unknown, "${unknown}")
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err == nil {
		r.statements(dir, file.Stmts)
	}
}

// statements returns the folder that the shell is in afterwards, as statement and command do.
func (r *scriptReader) statements(dir string, list []*syntax.Stmt) string {
	for _, each := range list {
		dir = r.statement(dir, each)
	}
	return dir
}

func (r *scriptReader) statement(dir string, statement *syntax.Stmt) string {
	after := r.command(dir, statement.Cmd)
	if statement.Background {
		return dir
	}
	return after
}

func (r *scriptReader) command(dir string, command syntax.Command) string {
	switch command := command.(type) {
	case nil:
	case *syntax.CallExpr:
		return r.simple(dir, wordsOf(command))
	case *syntax.Block:
		return r.statements(dir, command.Stmts)
	case *syntax.Subshell:
		r.statements(dir, command.Stmts)
	case *syntax.BinaryCmd:
		return r.pair(dir, command)
	default:
		return r.branches(dir, command)
	}
	return dir
}

func (r *scriptReader) pair(dir string, pair *syntax.BinaryCmd) string {
	after := r.statement(dir, pair.X)
	if pair.Op == syntax.AndStmt {
		return r.statement(after, pair.Y)
	}
	r.statement(dir, pair.Y)
	if pair.Op == syntax.OrStmt {
		return after
	}
	return dir
}

// branches reads a condition or a loop. After a `cd` in one, there is no telling the folder.
func (r *scriptReader) branches(dir string, command syntax.Command) string {
	syntax.Walk(command, func(node syntax.Node) bool {
		inner, isStatement := node.(*syntax.Stmt)
		if isStatement && r.statement(dir, inner) != dir {
			dir = filepath.Join(dir, unknown)
		}
		return !isStatement
	})
	return dir
}

func (r *scriptReader) simple(dir string, words []string) string {
	if len(words) > 0 && (words[0] == "cd" || words[0] == "pushd") {
		return resolve(dir, words[len(words)-1])
	}
	r.run(dir, words)
	return dir
}

// resolve returns the path that a word names for a program in dir.
func resolve(dir, word string) string {
	switch {
	case strings.Contains(dir+word, unknown):
		// Joining would let ".." cancel the unknown part.
		return filepath.Join(dir, unknown, unknown)
	case filepath.IsAbs(word):
		return filepath.Clean(word)
	}
	return filepath.Join(dir, filepath.FromSlash(word))
}

func wordsOf(command *syntax.CallExpr) []string {
	var words []string
	for _, word := range command.Args {
		words = append(words, textOf(word.Parts, anyEscape))
	}
	return words
}

var (
	anyEscape    = regexp.MustCompile(`\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([\"\\\\$`])")
)

func textOf(parts []syntax.WordPart, escape *regexp.Regexp) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(escape.ReplaceAllString(part.Value, "$1"))
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(textOf(part.Parts, quotedEscape))
		default:
			word.WriteString(unknown)
		}
	}
	return word.String()
}

// quote leaves an unknown part outside the quotes, where it stays unknown.
func quote(word string) string {
	return "'" + strings.NewReplacer("'", `'\''`, unknown, "'"+unknown+"'").Replace(word) + "'"
}
