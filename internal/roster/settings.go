package roster

import (
	"maps"
	"slices"

	"aponta/internal/store"
)

const (
	sectionKey = "roster"
	maxHomes   = 8
)

// settings outlive a daemon. Their maps are replaced and never changed, since adapters may be reading them.
type settings struct {
	// Choices are conversations' ids, by app.
	Choices map[string]string `json:"choices"`
	// Homes are the agents' folders that clients named, by variable, latest first.
	Homes map[string][]string `json:"homes"`
}

func (r *Roster) currentSettings() settings {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.settings
}

// changeSettings takes effect even if the disk refuses.
func (r *Roster) changeSettings(change func(*settings)) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	r.mu.Lock()
	change(&r.settings)
	r.mu.Unlock()
	r.changed()
	return r.store.Save(store.Section{Key: sectionKey, Value: r.currentSettings()})
}

// AddHome notes an agent's folder, as a client's environment names it.
func (r *Roster) AddHome(variable, dir string) error {
	if slices.Contains(r.currentSettings().Homes[variable], dir) {
		return nil
	}
	return r.changeSettings(func(s *settings) {
		dirs := slices.Compact(append([]string{dir}, s.Homes[variable]...))
		s.Homes = with(s.Homes, variable, dirs[:min(len(dirs), maxHomes)])
	})
}

// with returns a copy of old in which key has a value.
func with[Value any](old map[string]Value, key string, value Value) map[string]Value {
	fresh := map[string]Value{}
	maps.Copy(fresh, old)
	fresh[key] = value
	return fresh
}
