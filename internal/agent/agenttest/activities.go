package agenttest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
)

// Activities returns those that have been reported so far.
func (f *Following) Activities() []request.Activity {
	var activities []request.Activity
	for _, event := range f.Of(agent.Acted) {
		activities = append(activities, event.Activity)
	}
	return activities
}

// SameActivities compares activities with lines such as "command 10-25 touch a [a]": the
// kind, the milliseconds since zero, the command, and the names of the files in Wrote.
func SameActivities(t testing.TB, activities []request.Activity, zero time.Time, want ...string) {
	t.Helper()
	var got []string
	for _, activity := range activities {
		got = append(got, describe(activity, zero))
	}
	if !slices.Equal(got, want) {
		t.Errorf("activities:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func describe(activity request.Activity, zero time.Time) string {
	line := fmt.Sprintf("%s %d-", activity.Kind, activity.Start.Sub(zero).Milliseconds())
	if !activity.End.IsZero() {
		line += fmt.Sprint(activity.End.Sub(zero).Milliseconds())
	}
	line = strings.TrimSpace(line + " " + activity.Command)
	for _, path := range activity.Wrote {
		line += " [" + filepath.Base(path) + "]"
	}
	return line
}
