package setup

import (
	"bufio"
	"path/filepath"
	"strings"

	"aponta/internal/project"
	"aponta/internal/text"
)

// Env is where a command runs and how it talks to the user.
type Env struct {
	Project *project.Project
	// Dir is the folder that the command was run in.
	Dir string
	// Package is the npm package's folder, and Node the executable that started us.
	Package, Node string
	Lang          text.Lang
	Input         *bufio.Reader
	Print         func(string)
}

func (e *Env) built(name string) string { return filepath.Join(e.Package, "dist", name) }

func (e *Env) checkPackage() error {
	if e.Package == "" || e.Node == "" {
		return text.T("setup.noPackage")
	}
	return nil
}

func (e *Env) say(phrase text.Phrase) { e.Print(phrase.In(e.Lang) + "\n") }

// readAnswer also reports whether the input has ended.
func (e *Env) readAnswer(question text.Phrase) (answer string, ended bool) {
	e.Print(question.In(e.Lang))
	line, err := e.Input.ReadString('\n')
	if err != nil {
		e.Print("\n")
	}
	return strings.TrimSpace(line), err != nil
}

// ask takes Enter for the usual answer, and the end of the input for a no.
func (e *Env) ask(question text.Phrase, usual bool) bool {
	answer, ended := e.readAnswer(question)
	switch strings.ToLower(answer) {
	case "y", "yes", "s", "sim":
		return true
	case "":
		return usual && !ended
	}
	return false
}

// shown returns a path as messages give it: from the root, if it is below it.
func (e *Env) shown(path string) string {
	if name, inside := e.Project.Rel(path); inside && name != "." {
		return name
	}
	return path
}
