package store

import "encoding/json"

// Section is one package's own data, for Save to keep under that package's key.
type Section struct {
	Key   string
	Value any
}

// MarshalJSON gives what is stored, which is the value alone.
func (s Section) MarshalJSON() ([]byte, error) { return json.Marshal(s.Value) }

// Release 0.1.0 kept the fields of all sections in one object, under this key.
const sharedSectionKey = "settings"

// LoadSection reads a section into value, which it leaves alone if none was saved.
func (s *Store) LoadSection(key string, value any) error {
	found, err := s.get(metaBucket, []byte(key), value)
	if !found && err == nil {
		_, err = s.get(metaBucket, []byte(sharedSectionKey), value)
	}
	return err
}
