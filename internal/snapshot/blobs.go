package snapshot

import (
	"bufio"
	"context"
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
	packs map[int]stat // by number
	index map[hash]location
	// damaged has the packs in which a blob failed its check. The index leaves such blobs out.
	damaged map[int]bool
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

// refresh reads the index afresh unless the packs on disk are exactly the ones it
// knows, so that a snapshot never counts on bytes that are gone or were overwritten.
func (b *blobs) refresh() error {
	found, err := listPacks(b.dir)
	if err != nil {
		return err
	}
	if b.index != nil && maps.Equal(found, b.packs) {
		return nil
	}
	b.index = map[hash]location{}
	b.damaged = map[int]bool{}
	b.holdsLatest = false
	for _, pack := range slices.Sorted(maps.Keys(found)) {
		found[pack], err = b.indexPack(pack, found[pack])
		if err != nil {
			b.index = nil
			return err
		}
	}
	b.packs = found
	return nil
}

func listPacks(dir string) (map[int]stat, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	open, err := openPacks(dir)
	if err != nil {
		return nil, err
	}
	defer open.close()
	packs := map[int]stat{}
	for _, entry := range entries {
		number, numberErr := strconv.Atoi(strings.TrimSuffix(entry.Name(), packSuffix))
		found, err := open.stat(entry.Name())
		if err == nil && numberErr == nil {
			packs[number] = found
		}
	}
	return packs, nil
}

// openPacks ends the path in a dot, so that a folder that was moved elsewhere and linked to still opens.
func openPacks(dir string) (handle, error) { return openFolder(dir + string(filepath.Separator) + ".") }

// indexPack adds a pack's sound blobs to the index, and returns the stat that it then has.
func (b *blobs) indexPack(pack int, found stat) (stat, error) {
	rows, err := readRows(b.path(pack), found.Size)
	if err != nil {
		return found, err
	}
	known, isKnown := b.packs[pack]
	if isSealed(found) && (!isKnown || known == found) {
		b.addRows(pack, rows, nil)
		return found, nil
	}
	damaged, err := findDamaged(context.Background(), b.path(pack), rows)
	if err != nil {
		return found, err
	}
	b.addRows(pack, rows, damaged)
	b.damaged[pack] = len(damaged) > 0
	if b.damaged[pack] {
		unseal(b.path(pack))
	} else {
		seal(b.path(pack))
	}
	return b.statPack(pack)
}

func (b *blobs) statPack(pack int) (stat, error) {
	open, err := openPacks(b.dir)
	if err != nil {
		return stat{}, err
	}
	defer open.close()
	return open.stat(filepath.Base(b.path(pack)))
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

func (b *blobs) addRows(pack int, rows []byte, except map[hash]bool) {
	var offset int64
	for row := range slices.Chunk(rows, rowBytes) {
		if !except[hash(row)] {
			b.index[hash(row)] = location{pack, offset, blobSize(row)}
		}
		offset += blobSize(row)
	}
}

func blobSize(row []byte) int64 { return int64(binary.LittleEndian.Uint32(row[sha256.Size:])) }

func (b *blobs) has(sum hash) bool {
	_, ok := b.index[sum]
	return ok
}

func (b *blobs) size() (total int64) {
	for _, found := range b.packs {
		total += found.Size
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
		// The next scan checks the whole pack, and stores again what the project still has.
		delete(b.index, sum)
		b.holdsLatest = false
		unseal(b.path(at.pack))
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
	if err := errors.Join(draft.file.Sync(), draft.file.Close()); err != nil {
		return err
	}
	seal(draft.file.Name())
	pack := 1
	for known := range b.packs {
		pack = max(pack, known+1)
	}
	if err := publish(draft.file.Name(), b.path(pack)); err != nil {
		return err
	}
	found, err := b.statPack(pack)
	if err != nil {
		return err
	}
	b.packs[pack] = found
	b.addRows(pack, draft.rows, nil)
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
