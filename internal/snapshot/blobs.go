package snapshot

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"aponta/internal/text"
)

type hash [sha256.Size]byte

func hashOf(data []byte) hash { return sha256.Sum256(data) }

// A pack is blobs end to end, then a row for each (hash, size), then the number
// of rows and their hash. One file and one sync for a whole scan is what makes
// the first snapshot fast. Packs are numbered, and never change once named.
const (
	packSuffix  = ".pack"
	rowBytes    = sha256.Size + 4
	footerBytes = 4 + sha256.Size
)

type location struct {
	pack         int
	offset, size int64
}

// blobs is the content-addressed store. Only put may be called concurrently.
type blobs struct {
	dir   string
	packs map[int]int64 // sizes, by number
	index map[hash]location
	// holdsLatest says that every blob of the latest scan is still in the index,
	// which spares the next scan a look-up for each file.
	holdsLatest bool

	mu    sync.Mutex
	draft *draftPack
}

type draftPack struct {
	file   *os.File
	writer *bufio.Writer
	rows   []byte
	holds  map[hash]bool
}

func (b *blobs) path(pack int) string {
	return filepath.Join(b.dir, fmt.Sprintf("%08d%s", pack, packSuffix))
}

// refresh reads the index afresh unless the packs on disk are the ones it knows,
// so that a snapshot never counts on bytes that are gone.
func (b *blobs) refresh() error {
	entries, err := os.ReadDir(b.dir)
	if err != nil {
		return err
	}
	found := map[int]int64{}
	for _, entry := range entries {
		number, numberErr := strconv.Atoi(strings.TrimSuffix(entry.Name(), packSuffix))
		if info, err := entry.Info(); err == nil && numberErr == nil {
			found[number] = info.Size()
		}
	}
	if b.index != nil && maps.Equal(found, b.packs) {
		return nil
	}
	b.packs, b.index, b.holdsLatest = found, map[hash]location{}, false
	for _, pack := range slices.Sorted(maps.Keys(found)) {
		rows, err := readRows(b.path(pack), found[pack])
		if err != nil {
			b.index = nil
			return err
		}
		b.addRows(pack, rows)
	}
	return nil
}

// readRows gives no rows for a damaged pack: its blobs then count as missing.
func readRows(path string, size int64) ([]byte, error) {
	if size < footerBytes {
		return nil, nil
	}
	footer, err := readAt(path, size-footerBytes, footerBytes)
	if err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(footer)) * rowBytes
	if length > size-footerBytes {
		return nil, nil
	}
	rows, err := readAt(path, size-footerBytes-length, length)
	if err != nil || hashOf(rows) != hash(footer[4:]) {
		return nil, err
	}
	return rows, nil
}

func readAt(path string, offset, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, size)
	_, err = io.ReadFull(io.NewSectionReader(file, offset, size), data)
	return data, err
}

func (b *blobs) addRows(pack int, rows []byte) {
	var offset int64
	for row := range slices.Chunk(rows, rowBytes) {
		size := int64(binary.LittleEndian.Uint32(row[sha256.Size:]))
		b.index[hash(row)] = location{pack, offset, size}
		offset += size
	}
}

func (b *blobs) has(sum hash) bool {
	_, ok := b.index[sum]
	return ok
}

func (b *blobs) size() (total int64) {
	for _, size := range b.packs {
		total += size
	}
	return total
}

// get returns a committed blob, checked against its hash.
func (b *blobs) get(sum hash) ([]byte, error) {
	at, ok := b.index[sum]
	if !ok {
		return nil, text.T("undo.missingCopy", b.dir)
	}
	data, err := readAt(b.path(at.pack), at.offset, at.size)
	if err != nil {
		return nil, text.T("undo.storeFailed", b.dir, err)
	}
	if hashOf(data) != sum {
		// The next scan stores these bytes again if the project still has them.
		delete(b.index, sum)
		b.holdsLatest = false
		return nil, text.T("undo.missingCopy", b.dir)
	}
	return data, nil
}

// put adds data to the draft pack, which commit makes durable and readable.
func (b *blobs) put(data []byte) (hash, error) {
	sum := hashOf(data)
	if b.has(sum) {
		return sum, nil
	}
	return sum, b.append(sum, data)
}

func (b *blobs) append(sum hash, data []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.draft == nil {
		file, err := os.OpenFile(filepath.Join(b.dir, "draft"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
		if err != nil {
			return err
		}
		b.draft = &draftPack{file: file, writer: bufio.NewWriterSize(file, 256<<10), holds: map[hash]bool{}}
	}
	if b.draft.holds[sum] {
		return nil
	}
	b.draft.holds[sum] = true
	b.draft.rows = binary.LittleEndian.AppendUint32(append(b.draft.rows, sum[:]...), uint32(len(data)))
	_, err := b.draft.writer.Write(data)
	return err
}

func (b *blobs) commit() error {
	draft := b.draft
	if draft == nil {
		return nil
	}
	defer b.discard()
	sum := hashOf(draft.rows)
	count := binary.LittleEndian.AppendUint32(nil, uint32(len(draft.rows)/rowBytes))
	if _, err := draft.writer.Write(slices.Concat(draft.rows, count, sum[:])); err != nil {
		return err
	}
	if err := draft.writer.Flush(); err != nil {
		return err
	}
	size, err := draft.file.Seek(0, io.SeekCurrent)
	if err := errors.Join(err, draft.file.Sync(), draft.file.Close()); err != nil {
		return err
	}
	pack := 1
	for known := range b.packs {
		pack = max(pack, known+1)
	}
	if err := publish(draft.file.Name(), b.path(pack)); err != nil {
		return err
	}
	b.packs[pack] = size
	b.addRows(pack, draft.rows)
	return nil
}

// discard drops whatever was put since the last commit.
func (b *blobs) discard() {
	if b.draft != nil {
		b.draft.file.Close()
		os.Remove(b.draft.file.Name())
		b.draft = nil
	}
}
