package setup

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
)

// unformatted is the input of js/setup/format.ts.
type unformatted struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
	// Generated files are not formatted, since doctor compares them with the package's copy.
	Generated bool `json:"generated"`
}

type formatted struct {
	HasPrettier bool
	After       string
}

// keepFormatted makes the changes pass the project's own Prettier, if it has one that runs.
func (p *plan) keepFormatted(ctx context.Context) {
	var files []unformatted
	for _, c := range p.changes {
		files = append(files, unformatted{c.path, string(c.before), string(c.after), c.generated})
	}
	var results []formatted
	if len(files) == 0 || p.askNode(ctx, "format", files, &results) != nil {
		return
	}
	var ignored []string
	for i, result := range results {
		switch {
		case !result.HasPrettier, p.changes[i].removed:
		case files[i].Generated:
			ignored = append(ignored, p.shown(files[i].Path))
		case result.After != "":
			p.changes[i].after = []byte(result.After)
		}
	}
	p.hideFromPrettier(ignored)
}

func (p *plan) hideFromPrettier(names []string) {
	edit, err := p.changeTo(filepath.Join(p.Project.Root, ".prettierignore"))
	for _, name := range names {
		edit.after = withLine(edit.after, name)
	}
	if err == nil && !edit.empty() && p.checkWritable(edit) == nil {
		p.changes = append(p.changes, edit)
	}
}

func withLine(file []byte, line string) []byte {
	if slices.ContainsFunc(bytes.Fields(file), func(present []byte) bool { return string(present) == line }) {
		return file
	}
	newline := "\n"
	if bytes.Contains(file, []byte("\r\n")) {
		newline = "\r\n"
	}
	if len(file) > 0 && !bytes.HasSuffix(file, []byte("\n")) {
		line = newline + line
	}
	return slices.Concat(file, []byte(line+newline))
}
