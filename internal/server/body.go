package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"reflect"
	"time"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// answerer is a wire.Call of any types.
type answerer interface {
	Answer(ctx context.Context, read func(body any) error) (any, error)
}

// handlersOf returns a handler for each call in a table, such as wire.PanelCalls, by name.
func handlersOf(table any) map[string]http.HandlerFunc {
	handlers := map[string]http.HandlerFunc{}
	calls := reflect.ValueOf(table)
	for _, field := range reflect.VisibleFields(calls.Type()) {
		if call, isCall := calls.FieldByIndex(field.Index).Interface().(answerer); isCall {
			handlers[field.Tag.Get("json")] = handlerOf(call)
		}
	}
	return handlers
}

// handlerOf turns a call into a handler that takes and returns JSON.
func handlerOf(call answerer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var badBodyStatus int
		result, err := call.Answer(r.Context(), func(body any) (err error) {
			badBodyStatus, err = readBody(w, r, limitOf(body), body)
			return err
		})
		switch {
		case badBodyStatus != 0:
			refuse(w, badBodyStatus, err)
		case errors.Is(err, context.Canceled):
			// The daemon is leaving: to the caller that is a lost connection, not a refusal.
			panic(http.ErrAbortHandler)
		case err != nil:
			answer(w, http.StatusUnprocessableEntity, wire.Refusal{Error: text.Of(err)})
		default:
			answer(w, http.StatusOK, result)
		}
	}
}

func limitOf(body any) int64 {
	switch body.(type) {
	case *wire.Upload, *wire.Captured, *wire.NoteSeen, *wire.LookAnswer:
		return maxUploadBytes
	}
	return maxBodyBytes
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
