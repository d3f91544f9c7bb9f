package attribution

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// maxFormatted is the size past which no formatter is looked for.
const maxFormatted = 1 << 20

// alike reports whether two versions differ at most in formatting.
func alike(name string, one, other Version) bool {
	// A file that an edit made has no known mode.
	if one.Exists != other.Exists || one.Mode != 0 && one.Mode != other.Mode {
		return false
	}
	return sameButFormatting(name, decode(one.Data), decode(other.Data))
}

// sameButFormatting knows what Prettier and Biome change most: white space, quotes,
// semicolons, trailing commas and needless parentheses. Anything else is a difference.
func sameButFormatting(name, one, other string) bool {
	// Patch tools differ on the final newline.
	if strings.TrimSuffix(one, "\n") == strings.TrimSuffix(other, "\n") {
		return true
	}
	read, known := languages[path.Ext(name)]
	if !known || max(len(one), len(other)) > maxFormatted || lettersOf(one) != lettersOf(other) {
		return false
	}
	return slices.Equal(essence(tokenize(one, read)), essence(tokenize(other, read)))
}

// lettersOf is a quick way to tell most versions apart, since a formatter changes no letter or digit.
func lettersOf(source string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, source)
}

// essence drops the tokens that a formatter adds and removes.
func essence(tokens []token) (kept []token) {
	needless := needlessParentheses(tokens)
	for i, next := range tokens {
		trailingComma := next.is(",") && tokenAt(tokens, i+1).is(")", "]", "}") && !tokenAt(tokens, i-1).is(",", "[")
		leadingBar := next.is("|") && tokenAt(tokens, i-1).is("=", ":")
		if !needless[i] && !trailingComma && !leadingBar && !next.is(";") {
			kept = append(kept, next)
		}
	}
	return kept
}

func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{punctuation, ";"}
	}
	return tokens[i]
}

// needlessParentheses returns the places of those that neither call nor group.
func needlessParentheses(tokens []token) map[int]bool {
	needless := map[int]bool{}
	var open []int
	lists := map[int]bool{}
	for i, next := range tokens {
		switch {
		case next.is("(", "[", "{"):
			open = append(open, i)
		case len(open) == 0:
		case next.is(","):
			lists[open[len(open)-1]] = true
		case next.is(")", "]", "}"):
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if tokens[start].is("(") && !lists[start] && isNeedless(tokens, start, i) {
				needless[start] = true
				needless[i] = true
			}
		}
	}
	return needless
}

func isNeedless(tokens []token, start, end int) bool {
	before := tokenAt(tokens, start-1)
	after := tokenAt(tokens, end+1)
	if after.is("=>") {
		return end == start+2
	}
	if tokens[start+1].kind == tagStart && tokens[end-1].kind == tagEnd {
		return before.startsExpression()
	}
	opens := before.is("=", "=>", "(", "[", ",", ":", "?") || before == token{word, "return"}
	return opens && (after.is(";", ",", ")", "]", "}", ":") || after.kind == word)
}
