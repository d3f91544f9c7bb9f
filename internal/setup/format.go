package setup

import "context"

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
	p.listIn(".prettierignore", ignored)
}
