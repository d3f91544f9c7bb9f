package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"time"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// call turns a function into a handler that takes and returns JSON.
func call[In, Out any](limit int64, do func(context.Context, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		if status, err := readBody(w, r, limit, &in); err != nil {
			refuse(w, status, err)
			return
		}
		out, err := do(r.Context(), in)
		if errors.Is(err, context.Canceled) {
			// The daemon is leaving: to the caller that is a lost connection, not a refusal.
			panic(http.ErrAbortHandler)
		}
		if err != nil {
			answer(w, http.StatusUnprocessableEntity, wire.Refusal{Error: text.Of(err)})
			return
		}
		answer(w, http.StatusOK, out)
	}
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64, into any) (status int, err error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return http.StatusUnsupportedMediaType, text.T("server.notJSON", kind)
	}
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(stallTime))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge, text.T("server.tooLarge", limit>>10)
	}
	if err != nil {
		return http.StatusRequestTimeout, text.T("server.stalled", stallTime.Seconds())
	}
	_ = connection.SetReadDeadline(time.Time{})
	if nestsTooDeep(body) {
		return http.StatusBadRequest, text.T("server.tooDeep", maxNesting)
	}
	if err := json.Unmarshal(body, into); err != nil {
		return http.StatusBadRequest, text.T("server.notJSON", err)
	}
	return 0, nil
}

func nestsTooDeep(body []byte) bool {
	if bytes.Count(body, []byte("{"))+bytes.Count(body, []byte("[")) <= maxNesting {
		return false
	}
	tokens := json.NewDecoder(bytes.NewReader(body))
	for depth := 0; depth <= maxNesting; {
		switch token, err := tokens.Token(); {
		case err != nil:
			return false
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
	return true
}
