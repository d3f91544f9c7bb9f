package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"aponta/internal/text"
)

func language() text.Lang {
	return text.LangOf(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
}

func say(phrase text.Phrase) string { return phrase.In(language()) }

// printable keeps an agent's or a page's words from driving the terminal.
func printable(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, words)
}

// oneLine fits words in a table's cell.
func oneLine(words string, width int) string {
	runes := []rune(strings.Join(strings.Fields(printable(words)), " "))
	if len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func printTable(rows [][]string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

// remark goes to standard error, which leaves standard output to the result.
func remark(phrase text.Phrase) {
	if !phrase.IsZero() {
		fmt.Fprintln(os.Stderr, printable(say(phrase)))
	}
}
