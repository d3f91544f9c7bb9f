package agent

import (
	"os"
	"regexp"
	"strings"

	"aponta/internal/disk"
	"aponta/internal/redact"
)

const (
	maxPromptChars = 80
	maxReportBytes = 1 << 20
)

var (
	// ourOpening is the line with which our message starts.
	ourOpening = regexp.MustCompile(`^(aponta-[0-9a-f]+: )(.*)\n?`)
	// reportPath is in an opening that only points at the report.
	reportPath = regexp.MustCompile(` ((?:[A-Za-z]:)?[/\\].*[/\\]report\.md)`)
)

// PromptLine makes a Conversation's LastPrompt from a prompt. Of a message of
// ours it gives the user's words, or nothing.
func PromptLine(prompt string) string {
	if opening := ourOpening.FindStringSubmatch(prompt); opening != nil {
		prompt = prompt[len(opening[0]):]
		if path := reportPath.FindStringSubmatch(opening[2]); path != nil {
			prompt = wordsInReport(path[1], opening[1])
		}
	}
	line, _, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	return redact.Scrub(line, maxPromptChars)
}

// wordsInReport returns what follows the opening of the report with this tag.
func wordsInReport(path, tag string) string {
	info, err := os.Stat(path)
	if err != nil || !disk.IsFile(path, info) || info.Size() > maxReportBytes {
		return ""
	}
	report, _ := os.ReadFile(path)
	opening, words, _ := strings.Cut(string(report), "\n")
	if !strings.HasPrefix(opening, tag) {
		return ""
	}
	return words
}
