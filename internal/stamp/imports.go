package stamp

import "strings"

// imports is what a file's imports and pragmas say about its JSX.
type imports struct {
	// macros and translators hold local names.
	macros, translators map[string]bool
	// scene says that the file draws with a renderer that has tags of its own.
	scene bool
	// react says that the file's JSX makes React elements.
	react bool
}

// namesModule reports whether the string at quote follows `from` or `require(`.
func (s *scanner) namesModule(quote int) bool {
	end := s.tokenEnd(quote)
	if s.at(end-1) == '(' {
		return s.wordBefore(end-1) == "require"
	}
	return strings.HasSuffix(s.src[:end], "from")
}

func readImports(s *scanner, options Options) imports {
	var found imports
	emotion, previous := false, 0
	for _, quoted := range s.modules {
		switch module := s.src[quoted.start+1 : quoted.end-1]; {
		case isMacroModule(module):
			s.bindings(previous, quoted.start, func(_, local string) { add(&found.macros, local) })
		case strings.Contains(module, "i18n"):
			s.bindings(previous, quoted.start, func(imported, local string) {
				if imported == "Trans" {
					add(&found.translators, local)
				}
			})
		case isSceneModule(module):
			found.scene = true
		case module == "@emotion/react":
			emotion = true
		}
		previous = quoted.end
	}
	found.react = makesReactElements(s, options.CallSites, emotion)
	return found
}

func add(names *map[string]bool, name string) {
	if *names == nil {
		*names = map[string]bool{}
	}
	(*names)[name] = true
}

func isMacroModule(module string) bool {
	module = strings.TrimSuffix(module, ".js")
	return strings.HasSuffix(module, "/macro") || strings.HasSuffix(module, ".macro")
}

func isSceneModule(module string) bool {
	scope, _, _ := strings.Cut(module, "/")
	return scope == "three" || scope == "three-stdlib" || scope == "@react-three" || scope == "@pixi"
}

// bindings visits the names that an import or a require declares. It reads
// backwards, from the module's name at quote down to floor at most.
func (s *scanner) bindings(floor, quote int, visit func(imported, local string)) {
	local, renamed := "", false
	for end := s.tokenEnd(quote); end > floor; {
		token := s.wordEndingAt(end)
		if token == "" {
			token = s.src[end-1 : end]
		}
		end = s.tokenEnd(end - len(token))
		switch token {
		case "import", "export", "const", "let", "var", ";":
			return
		case "as", ":":
			renamed = true
		case "from", "require", "type", "(", "=", "{", "}", ",":
		default:
			if !renamed {
				local = token
			}
			visit(token, local)
			renamed = false
		}
	}
}

// makesReactElements lets a pragma overrule the project's default. Compilers
// differ on which of several pragmas counts, so any that is not React's decides.
func makesReactElements(s *scanner, byDefault, importsEmotion bool) bool {
	react := byDefault
	for _, at := range s.mentions {
		switch pragma, value := s.pragma(at); {
		case value == "":
		case pragma == "@jsxImportSource":
			react = value == "react" || value == "@emotion/react"
			if !react {
				return false
			}
		case pragma == "@jsx":
			react = value == "React.createElement" || value == "jsx" && importsEmotion
			if !react {
				return false
			}
		}
	}
	return react
}

var pragmaValueEnd = setOf(spaces + "*")

// pragma reads `@name value` in a comment.
func (s *scanner) pragma(at int) (name, value string) {
	nameEnd := notWord.next(s.src, at+1)
	if !space.has(s.at(nameEnd)) {
		return "", ""
	}
	start := notSpace.next(s.src, nameEnd)
	return s.src[at:nameEnd], s.src[start:pragmaValueEnd.next(s.src, start)]
}
