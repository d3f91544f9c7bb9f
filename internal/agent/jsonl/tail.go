package jsonl

import (
	"bufio"
	"errors"
	"io"
	"os"
)

// MaxLineBytes is far above any edit. A longer line is skipped.
const MaxLineBytes = 16 << 20

// ErrShrunk says that a file is shorter than what has been read of it.
var ErrShrunk = errors.New("the file has shrunk")

// Tail reads the lines that are added to a file.
type Tail struct {
	Path string
	// Offset is how much of the file has been read.
	Offset int64
	// line is the start of a line whose end is not yet written.
	line    []byte
	tooLong bool
}

// TailOfEnd starts at a file's last bytes. Its first line may be cut.
func TailOfEnd(path string, last int64) *Tail {
	tail := &Tail{Path: path}
	if info, err := os.Stat(path); err == nil {
		tail.Offset = max(0, info.Size()-last)
	}
	return tail
}

// Read gives each new, whole line to take, until take returns false. The line is
// valid only during that call.
//
// It opens the file each time, so that it follows a replacement and never stands
// in the way of one on Windows.
func (t *Tail) Read(take func(line []byte) bool) error {
	info, err := os.Stat(t.Path)
	switch {
	case err != nil:
		return err
	case info.Size() == t.Offset:
		return nil
	case info.Size() < t.Offset:
		return ErrShrunk
	}
	file, err := os.Open(t.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	return t.scan(io.NewSectionReader(file, t.Offset, info.Size()-t.Offset), take)
}

func (t *Tail) scan(source io.Reader, take func(line []byte) bool) error {
	reader := bufio.NewReaderSize(source, 64<<10)
	for {
		piece, err := reader.ReadSlice('\n')
		t.add(piece)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		more := t.tooLong || take(t.line)
		t.line = nil
		t.tooLong = false
		if !more {
			return nil
		}
	}
}

func (t *Tail) add(piece []byte) {
	t.Offset += int64(len(piece))
	t.tooLong = t.tooLong || len(t.line)+len(piece) > MaxLineBytes
	if t.tooLong {
		t.line = nil
		return
	}
	t.line = append(t.line, piece...)
}
