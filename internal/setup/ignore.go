package setup

import (
	"bytes"
	"path/filepath"
	"slices"

	"aponta/internal/text"
)

// tailwindPackages are those through which an app uses Tailwind.
var tailwindPackages = []string{"tailwindcss", "@tailwindcss/vite", "@tailwindcss/postcss"}

// hideFromTailwind keeps the agents' plugins out of the production build. Tailwind 4 takes
// any word in the project for a class, unless .gitignore or .ignore lists its file.
func (p *plan) hideFromTailwind() {
	if !slices.ContainsFunc(tailwindPackages, readManifest(p.Project.Root).dependsOn) {
		return
	}
	var names []string
	for _, c := range p.changes {
		if name, inside := p.Project.Rel(c.path); c.generated && inside {
			names = append(names, name)
		}
	}
	if p.listIn(".ignore", names) {
		p.say(text.T("setup.hiddenFromTailwind"))
	}
}

// listIn adds names to an ignore file at the project's root, and reports whether that changes it.
func (p *plan) listIn(file string, names []string) bool {
	edit, err := p.changeTo(filepath.Join(p.Project.Root, file))
	for _, name := range names {
		edit.after = withLine(edit.after, name)
	}
	if err != nil || edit.empty() || p.checkWritable(edit) != nil {
		return false
	}
	p.changes = append(p.changes, edit)
	return true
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
