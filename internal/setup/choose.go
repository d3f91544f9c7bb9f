package setup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/project"
	"aponta/internal/text"
)

// choose returns the apps to set up: those that --app names, else those that the user answers, else the usual ones.
func (p *plan) choose(apps []app, choices Choices) ([]app, error) {
	switch {
	case len(choices.Apps) > 0:
		return p.named(apps, choices.Apps)
	case len(apps) < 2 || choices.Yes || choices.DryRun:
		return usualApps(apps), nil
	}
	return p.askForApps(apps)
}

// usualApps are those that the dev script here starts, or that depend on aponta themselves. With none such, it is all.
func usualApps(apps []app) []app {
	usual := slices.DeleteFunc(slices.Clone(apps), func(a app) bool {
		return !a.started && !readManifest(a.dir).dependsOn("aponta")
	})
	if len(usual) == 0 {
		return apps
	}
	return usual
}

func (p *plan) named(apps []app, names []string) ([]app, error) {
	var chosen []app
	for _, name := range names {
		path := project.Real(resolve(p.Dir, name))
		matching := slices.DeleteFunc(slices.Clone(apps), func(a app) bool {
			return a.root != path && a.dir != path && a.config != path && readManifest(a.dir).Name != name
		})
		if len(matching) == 0 {
			return nil, text.T("setup.unknownApp", name, p.labels(apps))
		}
		chosen = append(chosen, matching...)
	}
	return distinct(chosen), nil
}

func (p *plan) askForApps(apps []app) ([]app, error) {
	usual := usualApps(apps)
	var numbers []string
	for i, a := range apps {
		p.Print(fmt.Sprintf("%3d  %s (%s)\n", i+1, p.label(a), a.framework.name))
		if slices.ContainsFunc(usual, a.isSame) {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	for {
		answer, ended := p.readAnswer(text.T("setup.whichApps", strings.Join(numbers, " ")))
		if answer == "" {
			return usual, nil
		}
		if chosen := numbered(apps, answer); chosen != nil {
			return chosen, nil
		}
		if ended {
			return nil, text.T("setup.notNumbers", len(apps))
		}
		p.say(text.T("setup.notNumbers", len(apps)))
	}
}

// numbered returns nil unless every word of the answer is an app's number.
func numbered(apps []app, answer string) []app {
	var chosen []app
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, ",", " ")) {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > len(apps) {
			return nil
		}
		chosen = append(chosen, apps[number-1])
	}
	return distinct(chosen)
}

// label is how messages name an app, and is a name that --app takes at the project's root.
func (e *Env) label(a app) string {
	if a.config == "" {
		return e.shown(a.dir)
	}
	return e.shown(a.config)
}

func (e *Env) labels(apps []app) string {
	var labels []string
	for _, a := range apps {
		labels = append(labels, e.label(a))
	}
	return strings.Join(labels, ", ")
}
