package setup

import (
	"bytes"
	"context"
	"path/filepath"
	"unicode/utf8"

	"aponta/internal/text"
)

const maxConfigBytes = 1 << 20

// job and outcome are the input and output of js/setup/edit.ts.
type job struct {
	plugin
	FileName string   `json:"fileName"`
	Source   string   `json:"source"`
	Keys     []string `json:"keys"`
}

type outcome struct {
	Status string
	Source string
	Line   int
}

// configure returns the change that puts the plugin in an app's config, which is
// empty if it is there. An error says what the user must do instead.
func (e *Env) configure(ctx context.Context, a app) (change, error) {
	if err := e.checkVersions(a); err != nil {
		return change{}, err
	}
	if a.config == "" {
		first, second := a.framework.twoLines(false)
		return change{}, text.T("setup.whichConfig", e.shown(a.dir), a.framework.name, first, second)
	}
	edit, err := e.changeTo(a.config)
	switch {
	case err != nil:
	case !edit.existed:
		edit.after = []byte(a.framework.newConfig())
	default:
		edit.after, err = e.addPlugin(ctx, a, edit.before)
	}
	if err == nil {
		err = e.checkWritable(edit)
	}
	if err != nil {
		first, second := a.framework.twoLines(bytes.Contains(edit.before, []byte("module.exports")))
		return change{}, text.T("setup.byHand", e.shown(a.config), err, first, second)
	}
	return edit, nil
}

func (e *Env) addPlugin(ctx context.Context, a app, source []byte) ([]byte, error) {
	if len(source) > maxConfigBytes || !utf8.Valid(source) || bytes.IndexByte(source, 0) >= 0 {
		return nil, text.T("setup.notText")
	}
	var result outcome
	err := e.askNode(ctx, "edit", job{a.framework.plugin, filepath.Base(a.config), string(source), a.framework.keys}, &result)
	switch {
	case err != nil:
		return nil, err
	case result.Status == "present":
		return source, nil
	case result.Status == "edited":
		return []byte(result.Source), nil
	case result.Status == "invalid":
		return nil, text.T("setup.invalid", result.Line)
	}
	return nil, text.T("setup.unsure", result.Line)
}
