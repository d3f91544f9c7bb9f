//go:build ruleguard

// Package gorules holds this project's own rules for golangci-lint's gocritic.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// A header may declare what its condition tests, as in `if err := f(); err != nil`.
// Any other statement there has an effect that outlasts the block, and is easy to read past.
func statementInHeader(m dsl.Matcher) {
	// A pattern has no wildcard for "any else", so chains with two or more `else if` are not matched.
	m.Match(
		`if $first; $_ { $*_ }`,
		`if $first; $_ { $*_ } else { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
		`switch $first; { $*_ }`,
		`switch $first; $_ { $*_ }`,
	).
		Where(!m["first"].Text.Matches(`^[\w, ]+ := `)).
		At(m["first"]).
		Report(`put this statement on a line of its own`)
}

// Go's own answers about paths and files are wrong for us on macOS and Windows; see internal/disk.
func bareFileQuestion(m dsl.Matcher) {
	m.Match(`filepath.EvalSymlinks($_)`).
		Where(!m.File().PkgPath.Matches(`/internal/disk$`)).
		Report(`use project.Real or disk.Real, which know of junctions, case and accents`)
	m.Match(`$_.Mode().IsRegular()`, `$_.Type().IsRegular()`).
		Where(!m.File().Name.Matches(`_test\.go$`)).
		Report(`use disk.IsFile, which knows of OneDrive's files`)
}
