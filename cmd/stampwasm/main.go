//go:build wasip1

// Command stampwasm offers internal/stamp to js/plugin/stamp-wasm.ts, which
// calls reserve, writes a project's id, a path and a source there, and calls stamp.
package main

import (
	"unsafe"

	"aponta/internal/stamp"
)

// reply is read by the host as six 32-bit integers.
type reply struct {
	cause, line       int32
	insertions, count int32
	text, textBytes   int32
}

var (
	stamper stamp.Stamper
	input   []byte
	latest  reply
)

// reserve returns the address of a buffer of at least size bytes.
//
//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	if int(size) > len(input) {
		input = make([]byte, max(int(size), 2*len(input), 1<<18))
	}
	return unsafe.Pointer(unsafe.SliceData(input))
}

//go:wasmexport maxBytes
func maxBytes() int32 { return stamp.MaxBytes }

// stampInput returns the address of a reply, which is valid until the next call.
//
//go:wasmexport stamp
func stampInput(projectBytes, pathBytes, sourceBytes, callSites int32) unsafe.Pointer {
	text := unsafe.String(unsafe.SliceData(input), projectBytes+pathBytes+sourceBytes)
	project, text := text[:projectBytes], text[projectBytes:]
	result := stamper.Stamp(text[pathBytes:], text[:pathBytes], stamp.Options{CallSites: callSites != 0, Project: project})
	latest = reply{
		int32(result.Cause), int32(result.Line),
		address(result.Insertions), int32(len(result.Insertions)),
		address(result.Text), int32(len(result.Text)),
	}
	return unsafe.Pointer(&latest)
}

func address[T any](items []T) int32 { return int32(uintptr(unsafe.Pointer(unsafe.SliceData(items)))) }

func main() {}
