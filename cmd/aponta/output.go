package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"aponta/internal/text"
)

func language() text.Lang {
	return text.LangOf(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
}

func say(phrase text.Phrase) string { return phrase.In(language()) }

// oneLine fits words in a table's cell.
func oneLine(words string, width int) string {
	runes := []rune(printable(strings.Join(strings.Fields(words), " ")))
	if len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}

func printJSON(value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := fmt.Print(printableJSON(encoded.String()))
	return err
}

func printTable(rows [][]string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printableName(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// remark goes to standard error, which leaves standard output to the result.
func remark(phrase text.Phrase) {
	if !phrase.IsZero() {
		fmt.Fprintln(os.Stderr, printable(say(phrase)))
	}
}
