package codex

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
)

const (
	// maxLineBytes is far above any edit; a longer line is skipped.
	maxLineBytes = 16 << 20
	// endBytes is how much of a file linesFromEnd reads.
	endBytes = 512 << 10
)

var errTruncated = errors.New("the file has shrunk")

// readLines gives each whole line from offset on to take, until take returns
// false. It returns the offset of the first line not given.
func readLines(path string, offset int64, take func(line []byte) bool) (int64, error) {
	file, size, err := openSized(path)
	if err != nil {
		return offset, err
	}
	defer file.Close()
	if size < offset {
		return offset, errTruncated
	}
	reader := bufio.NewReaderSize(io.NewSectionReader(file, offset, size-offset), 64<<10)
	var line []byte
	for length := 0; ; {
		piece, err := reader.ReadSlice('\n')
		if length += len(piece); length <= maxLineBytes {
			line = append(line, piece...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if errors.Is(err, io.EOF) {
			return offset, nil
		}
		if err != nil {
			return offset, err
		}
		if offset += int64(length); length <= maxLineBytes && !take(line) {
			return offset, nil
		}
		line, length = line[:0], 0
	}
}

// linesFromEnd yields a file's last lines, newest first. The oldest may be cut.
func linesFromEnd(path string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		file, size, err := openSized(path)
		if err != nil {
			return
		}
		defer file.Close()
		end := make([]byte, min(size, endBytes))
		read, _ := file.ReadAt(end, size-int64(len(end)))
		for _, line := range slices.Backward(bytes.Split(end[:read], []byte("\n"))) {
			if !yield(line) {
				return
			}
		}
	}
}

func openSized(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}
