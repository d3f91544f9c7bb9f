package snapshot

import (
	"bufio"
	"context"
	"crypto/sha256"
	"io"
	"os"
	"slices"
	"time"
)

// A snapshot stores no file that a pack already has, so it must know that the
// pack is sound, and has no time to read it. A pack that is known to be sound is
// therefore sealed: its modification time is set to sealTime. Any write moves that
// time, even while no daemon runs, and an unsealed pack is read through before it
// is used. Scrub finds the damage that leaves the time alone.
var sealTime = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

const scrubInterval = time.Hour

func isSealed(pack stat) bool { return pack.Modified == sealTime.UnixNano() }

// seal ignores errors, since a pack without a seal is only checked more often.
func seal(path string) { _ = os.Chtimes(path, time.Time{}, sealTime) }

func unseal(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

// findDamaged returns the blobs of a pack that cannot be read or do not match their hashes.
func findDamaged(ctx context.Context, path string, rows []byte) (map[hash]bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	damaged := map[hash]bool{}
	reader := bufio.NewReaderSize(file, 256<<10)
	buffer := make([]byte, 32<<10)
	for row := range slices.Chunk(rows, rowBytes) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sum := sha256.New()
		_, err := io.CopyBuffer(sum, io.LimitReader(reader, blobSize(row)), buffer)
		if err != nil || hash(sum.Sum(nil)) != hash(row) {
			damaged[hash(row)] = true
		}
	}
	return damaged, nil
}

// Scrub reads every sealed pack through, at most once an hour, and unseals the
// damaged ones. It takes no lock, so no snapshot waits for it.
func (s *Store) Scrub(ctx context.Context) error {
	if time.Since(time.Unix(s.scrubbedAt.Load(), 0)) < scrubInterval {
		return nil
	}
	s.scrubbedAt.Store(time.Now().Unix())
	packs, err := listPacks(s.blobs.dir)
	if err != nil {
		return err
	}
	for pack, found := range packs {
		path := s.blobs.path(pack)
		if isSealed(found) && !isSound(ctx, path, found.Size) && ctx.Err() == nil {
			unseal(path)
		}
	}
	return ctx.Err()
}

func isSound(ctx context.Context, path string, size int64) bool {
	rows, err := readRows(path, size)
	if err != nil || rows == nil {
		return false
	}
	damaged, err := findDamaged(ctx, path, rows)
	return err == nil && len(damaged) == 0
}
