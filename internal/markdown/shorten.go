package markdown

import "strings"

// Shorten cuts the middle out of an answer of more than limit bytes, and keeps
// more of its end, where the conclusion or the question is. The marks of the cut
// come on top of the limit.
func Shorten(answer string, limit int) string {
	if len(answer) <= limit {
		return answer
	}
	start := answer[:limit/4]
	if cut := strings.LastIndexByte(start, '\n'); cut > len(start)/2 {
		start = start[:cut]
	}
	end := answer[len(answer)-limit*3/4:]
	if cut := strings.IndexByte(end, '\n'); cut < len(end)/2 {
		end = end[cut+1:]
	}
	// A code block that the cut runs through is closed before it and opened again after it.
	closing := openFence(start)
	opening := openFence(answer[:len(answer)-len(end)])
	return strings.ToValidUTF8(start+"\n"+closing+"\n…\n\n"+opening+end, "")
}

// openFence returns the fence line of the code block in which words end, if they end in one.
func openFence(words string) string {
	const longestFence = 16
	open := ""
	for line := range strings.Lines(words) {
		line = strings.TrimSpace(line)
		rest := strings.TrimLeft(line, "`~")
		fence := line[:len(line)-len(rest)]
		switch {
		case open == "" && len(fence) >= 3 && len(fence) <= longestFence && !strings.Contains(rest, "`"):
			open = fence
		case open != "" && rest == "" && strings.HasPrefix(fence, open):
			open = ""
		}
	}
	if open == "" {
		return ""
	}
	return open + "\n"
}
