package store

import (
	"errors"
	"log/slog"
	"os"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

func (s *Store) view(read func(*bolt.Tx) error) error {
	defer exitOnPanic()
	return s.db.View(read)
}

func (s *Store) update(write func(*bolt.Tx) error) error {
	defer exitOnPanic()
	return s.db.Update(func(tx *bolt.Tx) error {
		// No other write can be changing the headers in here.
		s.exitIfHeadersAreDamaged()
		return write(tx)
	})
}

// exitIfHeadersAreDamaged keeps a write from building on the older of the two headers,
// which would silently drop the write before it and hide the damage from Check.
func (s *Store) exitIfHeadersAreDamaged() {
	file, err := os.Open(s.db.Path())
	if err != nil {
		// The daemon notices a lost file by itself.
		return
	}
	defer file.Close()
	if fault := checkHeaders(file); errors.Is(fault, ErrDamaged) {
		exit(fault)
	}
}

// exitOnPanic is needed because bbolt panics with its locks held if the file is overwritten
// while it is open. net/http would recover from that, and leave a daemon that answers pings
// while every call waits for those locks.
func exitOnPanic() {
	if cause := recover(); cause != nil {
		exit(cause)
	}
}

// exit ends the process as a crash would. The next daemon checks the file before it opens it.
func exit(cause any) {
	slog.Error("exiting, because the store cannot be used", "cause", cause, "stack", string(debug.Stack()))
	os.Exit(2)
}
