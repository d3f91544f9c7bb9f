package server

import (
	"io"
	"net/http"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// servePatch sends a request's patch as it is made, since it may be far too large to hold as JSON.
func (s *Server) servePatch(w http.ResponseWriter, r *http.Request) {
	s.patches.Add(1)
	defer s.patches.Add(-1)
	var ref wire.Ref
	if status, err := readBody(w, r, maxBodyBytes, &ref); err != nil {
		refuse(w, status, err)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	out := &watchedWriter{Writer: w}
	err := s.Dispatcher.WritePatch(out, ref.ID)
	switch {
	case err == nil:
	case out.written:
		// The status has gone, so only a broken connection can say that the patch is not whole.
		panic(http.ErrAbortHandler)
	default:
		answer(w, http.StatusUnprocessableEntity, wire.Refusal{Error: text.Of(err)})
	}
}

type watchedWriter struct {
	io.Writer
	written bool
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	w.written = true
	return w.Writer.Write(data)
}
