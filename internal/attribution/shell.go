package attribution

import (
	"regexp"
	"slices"
	"strings"
)

// call is one program of a command line.
type call struct {
	words []string
	// outputs are the files that it is redirected to.
	outputs []string
	// opaque says that a word runs another command.
	opaque bool
}

var (
	shellToken = regexp.MustCompile(`(?s)\d*>&[\d-]|&?\d*>[>|]?|<<<|<<-?|[<;|&()\n]|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s<>;|&()])+`)
	shellQuote = regexp.MustCompile(`(?s)'[^']*'|"(?:\\.|[^"\\])*"|\\.`)
	redirect   = regexp.MustCompile(`^&?\d*>[>|]?$`)
	duplicate  = regexp.MustCompile(`^\d*>&`)
	shellName  = regexp.MustCompile(`^(ba|z|da)?sh$`)
)

// parseShell splits a command line into its calls. It knows only as much of the
// shell as it takes to tell reading from writing; what it misreads counts as writing.
func parseShell(line string) (calls []call) {
	var current call
	var previous, hereEnd string
	for line != "" {
		var token string
		token, line = nextShellToken(line)
		switch {
		case token == "" || len(token) == 1 && strings.Contains(";|&()\n", token):
			calls = append(calls, current.unwrapped()...)
			current = call{}
		case previous == "<<" || previous == "<<-":
			hereEnd = unquote(token)
		default:
			current.add(previous, token)
		}
		if token == "\n" && hereEnd != "" {
			_, line, _ = strings.Cut("\n"+line, "\n"+hereEnd+"\n")
			hereEnd = ""
		}
		previous = token
	}
	return append(calls, current.unwrapped()...)
}

func nextShellToken(line string) (token, rest string) {
	at := shellToken.FindStringIndex(line)
	if at == nil {
		return "", ""
	}
	return line[at[0]:at[1]], line[at[1]:]
}

func (c *call) add(previous, token string) {
	c.opaque = c.opaque || !strings.HasPrefix(token, "'") && (strings.Contains(token, "`") || strings.Contains(token, "$("))
	switch {
	case redirect.MatchString(token) || duplicate.MatchString(token) || strings.HasPrefix(token, "<"):
	case !redirect.MatchString(previous):
		c.words = append(c.words, unquote(token))
	case token != "/dev/null":
		c.outputs = append(c.outputs, unquote(token))
	}
}

// unwrapped returns the calls inside `bash -c '…'`, as which Codex reports a command.
func (c call) unwrapped() []call {
	if len(c.words)+len(c.outputs) == 0 {
		return nil
	}
	if len(c.words) == 3 && len(c.outputs) == 0 && shellName.MatchString(c.program()) && slices.Contains([]string{"-c", "-lc"}, c.words[1]) {
		return parseShell(c.words[2])
	}
	return []call{c}
}

func unquote(word string) string {
	return shellQuote.ReplaceAllStringFunc(word, func(quoted string) string {
		switch quoted[0] {
		case '\\':
			return quoted[1:]
		case '"':
			return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
		}
		return quoted[1 : len(quoted)-1]
	})
}
