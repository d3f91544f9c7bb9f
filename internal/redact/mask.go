// Package redact makes what a page sends safe to store and to quote: one visible
// line for each value, cut to a limit, with secrets masked. It does no I/O.
package redact

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const masked = "[masked]"

const secretWords = `passw(?:or)?d|passphrase|senha|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|` +
	`authorization|credential|cookie|session[_-]?id|csrf|xsrf|nonce|jwt|cvv|cvc|card[_-]?number`

var (
	secretName = regexp.MustCompile(`(?i)` + secretWords + `|^(?:auth|pwd|pin|otp|ssn|cpf|session)$`)
	// The name is kept, since it tells the agent what the value was for. A
	// nested value takes the rest of the text with it.
	secretPair = regexp.MustCompile(`(?i)((?:` + secretWords + `)[\w-]*\\?["']?\s*[:=]\s*)` +
		`(?:[{\[].*|"[^"]*"?|'[^']*'?|(?:bearer |basic )?[^\s,;&)}\]>]+)`)
	knownToken = regexp.MustCompile(`\b(?:eyJ[\w-]{8,}\.[\w.-]+|[spr]k[-_](?:live|test|proj|ant)[-_][\w-]{6,}|` +
		`sk-\w{16,}|(?:gh[opsur]|github_pat|npm|whsec)_\w{16,}|(?:glpat|xox[abprs])-[\w-]{10,}|` +
		`A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|[Bb]earer [\w.~+/=-]{12,})|-----BEGIN [A-Z ]*PRIVATE KEY.*`)
	longWord    = regexp.MustCompile(`[A-Za-z0-9+]{24,}=*`)
	basicLogin  = regexp.MustCompile(`\bBasic [A-Za-z0-9+/]{7,}(?:=+|\d[A-Za-z0-9+/]*=*)`)
	cardNumber  = regexp.MustCompile(`\b(?:\d{4}[ -]?){3}\d{3,4}\b`)
	urlPassword = regexp.MustCompile(`(://)[^\s/@"']+@`)
	urlTail     = regexp.MustCompile(`((?:://|(?:^|[\s"'(=])\.{0,2}/)[^\s"'<>?#]*)[?#][^\s"'<>)]+`)
	bareQuery   = regexp.MustCompile(`\?[\w.%\[\]-]+=[^\s"'<>)]*`)
)

// mask hides what looks like a secret. The picker does the same, but a
// selection can come from any script in the page.
func mask(s string) string {
	s = urlPassword.ReplaceAllString(s, "$1")
	s = urlTail.ReplaceAllString(s, "$1")
	s = bareQuery.ReplaceAllString(s, "")
	s = basicLogin.ReplaceAllString(s, masked)
	s = cardNumber.ReplaceAllString(s, masked)
	return maskTokens(secretPair.ReplaceAllString(s, "${1}"+masked))
}

// maskTokens hides only token-shaped strings, so that code stays readable.
func maskTokens(s string) string {
	return longWord.ReplaceAllStringFunc(knownToken.ReplaceAllString(s, masked), func(word string) string {
		if looksRandom(word) {
			return masked
		}
		return word
	})
}

// looksRandom tells a key from a long identifier by how often digits interrupt it.
func looksRandom(word string) bool {
	runs := strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })
	return len(runs) >= 3
}

// Visible drops what a reader cannot see (control, bidirectional and tag
// characters, variation selectors) and turns every kind of space into a plain one.
func Visible(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == utf8.RuneError, !unicode.IsGraphic(r), unicode.Is(unicode.Variation_Selector, r):
			return -1
		}
		return r
	}, s)
}

// Squeeze trims s and leaves one space between its words.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// Clip cuts s to at most limit characters, the ellipsis included.
func Clip(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:limit-1]) + "…"
}

// Scrub turns page text into one short line that is safe to quote. It masks
// before the last cut, which could leave half a token unrecognised.
func Scrub(s string, limit int) string {
	const longestToken = 512
	return Clip(mask(Clip(Squeeze(Visible(s)), limit+longestToken)), limit)
}

var literalValue = regexp.MustCompile(`(\s(?:defaultValue|value)=)(?:"[^"]*"?|'[^']*'?)`)

// Quote is scrub for a line of source, which may spell out what a field holds.
func Quote(line string) string {
	const limit = 160
	return Scrub(literalValue.ReplaceAllString(Clip(line, 8*limit), "${1}"+masked), limit)
}
