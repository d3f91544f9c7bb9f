package jsonl

import "sync"

const (
	// endBytes is how far back Latest looks in a file that is new to it.
	endBytes = 4 << 20
	maxFiles = 256
)

// Latest keeps the last value of some kind in each of several growing files.
// It reads each byte once, so asking again costs little.
type Latest[T any] struct {
	// Update changes the value if the line holds a newer one.
	Update func(value *T, line []byte)

	mu    sync.Mutex
	files map[string]*watched[T]
}

type watched[T any] struct {
	tail  *Tail
	value T
}

// In returns the file's last value, which is zero if its end holds none.
func (l *Latest[T]) In(path string) T {
	l.mu.Lock()
	defer l.mu.Unlock()
	file := l.watch(path)
	err := file.tail.Read(func(line []byte) bool {
		l.Update(&file.value, line)
		return true
	})
	if err != nil {
		delete(l.files, path)
		var none T
		return none
	}
	return file.value
}

func (l *Latest[T]) watch(path string) *watched[T] {
	if file := l.files[path]; file != nil {
		return file
	}
	if l.files == nil || len(l.files) >= maxFiles {
		l.files = map[string]*watched[T]{}
	}
	l.files[path] = &watched[T]{tail: TailOfEnd(path, endBytes)}
	return l.files[path]
}
