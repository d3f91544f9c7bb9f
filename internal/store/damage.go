package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"aponta/internal/text"
)

// ErrDamaged marks a database that is cut short or partly overwritten.
var ErrDamaged = errors.New("the database is damaged")

// Paths returns where the store in dir keeps its database and its blobs.
func Paths(dir string) (database, blobs string) {
	return filepath.Join(dir, "requests.db"), filepath.Join(dir, "blobs")
}

// Check reads the whole database in dir and changes nothing. It comes before Open,
// because bbolt panics or faults on a damaged file. Its error wraps ErrDamaged only
// if the contents are at fault. A missing store passes, and so does one of a newer
// format, which Open refuses.
func Check(dir string) error {
	path, _ := Paths(dir)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return text.T("store.unreadable", path, err)
	}
	defer file.Close()

	// Opening for reading takes the lock, and touches only the two headers.
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return text.T("store.locked", path)
	}
	if err == nil {
		defer db.Close()
		if hasNewerFormat(db) {
			return nil
		}
	}
	if fault := checkHeaders(file); errors.Is(fault, ErrDamaged) {
		return fault
	}
	if err != nil {
		return text.T("store.unreadable", path, err)
	}
	if fault := viewGuarded(db, checkPages); fault != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, fault)
	}
	return nil
}

// viewGuarded turns bbolt's panics, and a read outside the mapped file, into errors.
func viewGuarded(db *bolt.DB, read func(*bolt.Tx) error) (err error) {
	previous := debug.SetPanicOnFault(true)
	defer debug.SetPanicOnFault(previous)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return db.View(read)
}

func hasNewerFormat(db *bolt.DB) bool {
	var found int
	err := viewGuarded(db, func(tx *bolt.Tx) (err error) {
		found, err = formatNumber(tx)
		return err
	})
	current, _ := strconv.Atoi(format)
	return err == nil && found > current
}

func formatNumber(tx *bolt.Tx) (int, error) {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return 0, errors.New("no format is stored")
	}
	return strconv.Atoi(string(meta.Get(formatKey)))
}

// header is the start of each of a bbolt file's first two pages.
type header struct {
	Page                            [16]byte
	Magic, Version, PageSize, Flags uint32
	Root                            [16]byte
	Freelist, Pages, Transaction    uint64
	Checksum                        uint64
}

// checkHeaders wants both headers whole, and every page that they count. bbolt would
// make do with one header, and so go back one write without a word. That write may
// be a claim, and the request would then be sent twice.
func checkHeaders(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	first, err := readHeader(file, 0)
	if err != nil {
		return err
	}
	second, err := readHeader(file, int64(first.PageSize))
	if err != nil {
		return err
	}
	needed := max(first.Pages, second.Pages) * uint64(first.PageSize)
	if uint64(info.Size()) < needed {
		return fmt.Errorf("%w: it has %d of %d bytes", ErrDamaged, info.Size(), needed)
	}
	return nil
}

func readHeader(file *os.File, offset int64) (header, error) {
	var found header
	data := make([]byte, binary.Size(found))
	_, err := file.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		return found, fmt.Errorf("%w: it ends before the header at byte %d", ErrDamaged, offset)
	}
	if err != nil {
		return found, err
	}
	if _, err := binary.Decode(data, binary.NativeEndian, &found); err != nil {
		return found, err
	}
	sum := fnv.New64a()
	sum.Write(data[len(found.Page) : len(data)-binary.Size(found.Checksum)])
	if sum.Sum64() != found.Checksum {
		return found, fmt.Errorf("%w: the header at byte %d has a wrong checksum", ErrDamaged, offset)
	}
	return found, nil
}

func checkPages(tx *bolt.Tx) error {
	if err := checkBuckets(tx); err != nil {
		return err
	}
	// bbolt's own check runs in a goroutine that viewGuarded does not cover, so it
	// comes last, when the pages that it follows are known to be readable.
	var first error
	for fault := range tx.Check() {
		if first == nil {
			first = fault
		}
	}
	return first
}

func checkBuckets(tx *bolt.Tx) error {
	if name, _ := tx.Cursor().First(); name == nil {
		// The first start was cut short before it stored anything.
		return nil
	}
	number, err := formatNumber(tx)
	if err != nil {
		return err
	}
	if strconv.Itoa(number) == format && tx.Bucket(notesBucket) == nil {
		return errors.New("the notes are missing")
	}
	if tx.Bucket(requestsBucket) == nil {
		return errors.New("the requests are missing")
	}
	return tx.ForEach(checkValues)
}

// checkValues relies on every stored value being JSON. bbolt keeps no checksum of a
// value, and the pages that a long one runs on to have no header.
func checkValues(name []byte, bucket *bolt.Bucket) error {
	if bucket == nil || bytes.IndexByte(name, 0) >= 0 {
		return fmt.Errorf("%.40q is not a bucket", name)
	}
	return bucket.ForEach(func(key, value []byte) error {
		if !json.Valid(value) || bucket.Get(key) == nil {
			return fmt.Errorf("%.40q in %.40q is unreadable", key, name)
		}
		return nil
	})
}
