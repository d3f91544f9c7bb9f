package server

import (
	"slices"
	"sync"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// devServers are the attached dev servers. An origin lasts as long as its
// server's connection.
type devServers struct {
	mu       sync.Mutex
	attached []*wire.Origins
}

// add returns the functions that update and remove a new dev server.
func (d *devServers) add() (update func(wire.Origins), remove func()) {
	entry := &wire.Origins{}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.attached = append(d.attached, entry)
	update = func(pages wire.Origins) {
		d.mu.Lock()
		defer d.mu.Unlock()
		*entry = pages
	}
	remove = func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.attached = slices.DeleteFunc(d.attached, func(other *wire.Origins) bool { return other == entry })
	}
	return update, remove
}

func (d *devServers) count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.attached)
}

func (d *devServers) origins() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	all := []string{}
	for _, entry := range d.attached {
		all = append(all, entry.Origins...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// dirOf returns the folder of the app that is served at origin.
func (d *devServers) dirOf(origin string) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, entry := range d.attached {
		if slices.Contains(entry.Origins, origin) {
			return entry.Dir, nil
		}
	}
	return "", text.T("server.unknownOrigin", origin)
}
