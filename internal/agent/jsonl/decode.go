// Package jsonl reads what agents write: JSON in forms that may change, often
// one value on each line of a growing file.
package jsonl

import (
	"encoding/json"
	"errors"
)

// Decode reads JSON, leaving zero any inner field of an unexpected type: kinds
// of record that we do not know reuse the field names of those that we do.
func Decode(data []byte, value any) error {
	err := json.Unmarshal(data, value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return nil
	}
	return err
}
