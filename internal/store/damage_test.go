package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"aponta/internal/request"
)

// usedDatabase returns the bytes of a store with branch pages, free pages and long values.
func usedDatabase(t testing.TB, requests, textBytes int) []byte {
	dir := t.TempDir()
	s, err := Open(dir)
	must(t, err)
	s.db.NoSync = true
	for seq := range requests {
		record := Record{Seq: uint64(seq + 1)}
		record.Text = strings.Repeat("x", textBytes*(seq%5)/2)
		must(t, s.Save(record, request.Pick{ID: fmt.Sprint("pick", seq%50)}))
	}
	must(t, s.Close())
	path, _ := Paths(dir)
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeDatabase(t testing.TB, dir string, data []byte) (path string) {
	path, _ = Paths(dir)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// contents lists every key and value, and then writes, which needs the list of free pages.
func contents(t *testing.T, path string) string {
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true, NoGrowSync: true})
	must(t, err)
	defer db.Close()
	var all strings.Builder
	must(t, db.Update(func(tx *bolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			return bucket.ForEach(func(key, value []byte) error {
				fmt.Fprintf(&all, "%s %s %s\n", name, key, value)
				return nil
			})
		})
	}))
	return all.String()
}

func TestAStoreThatPassesTheCheckHasLostNothing(t *testing.T) {
	whole := usedDatabase(t, 15, 4000)
	dir := t.TempDir()
	want := contents(t, writeDatabase(t, dir, whole))
	junk := make([]byte, len(whole))
	_, _ = rand.NewChaCha8([32]byte{}).Read(junk)
	zeros := make([]byte, len(whole))
	overwritten := func(with []byte, from, length int) []byte {
		data := bytes.Clone(whole)
		copy(data[from:], with[from:min(from+length, len(with))])
		return data
	}

	const sector = 512
	page := os.Getpagesize()
	for _, kind := range []struct {
		name  string
		step  int
		spoil func(at int) []byte
	}{
		{"cut", 1021, func(at int) []byte { return whole[:at] }},
		{"zeroed to the end", page, func(at int) []byte { return overwritten(zeros, at, len(whole)) }},
		{"zeroed page", page, func(at int) []byte { return overwritten(zeros, at, page) }},
		{"zeroed sector", sector, func(at int) []byte { return overwritten(zeros, at, sector) }},
		{"junk page", page, func(at int) []byte { return overwritten(junk, at, page) }},
		{"junk after a page's header", page, func(at int) []byte { return overwritten(junk, at+16, page-16) }},
	} {
		t.Run(kind.name, func(t *testing.T) {
			for at := 0; at < len(whole); at += kind.step {
				data := kind.spoil(at)
				path := writeDatabase(t, dir, data)
				err := Check(dir)
				after, _ := os.ReadFile(path)
				switch {
				case !bytes.Equal(after, data):
					t.Fatalf("at byte %d: the check changed the file", at)
				case errors.Is(err, ErrDamaged):
				case err != nil:
					t.Fatalf("at byte %d: %v", at, err)
				case contents(t, path) != want:
					t.Fatalf("at byte %d: the check passed a store that has changed", at)
				}
			}
		})
	}
}

func TestAHealthyNewOrMissingStorePasses(t *testing.T) {
	dir := t.TempDir()
	must(t, Check(dir))
	path, _ := Paths(dir)
	empty, err := bolt.Open(path, 0o600, nil)
	must(t, err)
	must(t, empty.Close())
	must(t, Check(dir))
	writeDatabase(t, dir, usedDatabase(t, 200, 4000))
	must(t, Check(dir))
}

func TestAStoreOfANewerFormatIsNotJudged(t *testing.T) {
	dir := t.TempDir()
	db, err := bolt.Open(writeDatabase(t, dir, usedDatabase(t, 3, 10)), 0o600, nil)
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error {
		notJSON := binary.BigEndian.AppendUint64(nil, 7)
		return errors.Join(tx.Bucket(metaBucket).Put(formatKey, []byte("99")), tx.Bucket(requestsBucket).Put(notJSON, notJSON))
	}))
	must(t, db.Close())
	must(t, Check(dir))
}

func TestALockedStoreIsNotJudged(t *testing.T) {
	dir := t.TempDir()
	s, err := Open(dir)
	must(t, err)
	defer s.Close()
	err = Check(dir)
	if err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "Another process") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkCheck reads as many requests as a store keeps.
func BenchmarkCheck(b *testing.B) {
	dir := b.TempDir()
	writeDatabase(b, dir, usedDatabase(b, 1000, 2000))
	for b.Loop() {
		must(b, Check(dir))
	}
}
