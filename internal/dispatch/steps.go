package dispatch

import (
	"path/filepath"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/request"
)

const (
	maxSteps       = 20
	maxDetailBytes = 300
	maxSaidBytes   = 16000
)

// shortStep names a step's file from the project root, and cuts a long detail.
func shortStep(p *project.Project, step request.Step) request.Step {
	if filepath.IsAbs(step.Detail) && step.Kind != request.StepKindRunning {
		if relative, inside := p.Rel(step.Detail); inside {
			step.Detail = relative
		}
	}
	step.Detail = clip(step.Detail, maxDetailBytes)
	return step
}

func mayWrite(step request.Step) bool {
	return step.Kind != "" && step.Kind != request.StepKindThinking && step.Kind != request.StepKindReading
}

// withStep returns the latest steps, ending in this one unless it is empty or a repeat.
func withStep(steps []request.Step, step request.Step) []request.Step {
	if step.Kind == "" || len(steps) > 0 && steps[len(steps)-1] == step {
		return steps
	}
	kept := steps[max(0, len(steps)-maxSteps+1):]
	return append(slices.Clone(kept), step)
}

func clip(words string, limit int) string {
	if len(words) <= limit {
		return words
	}
	return strings.ToValidUTF8(words[:limit], "") + "…"
}
