package server

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/coder/websocket/wsjson"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/wire"
)

func TestAnUpdateHoldsOnlyWhatChanged(t *testing.T) {
	card := func(id, said string, seen bool) wire.Card {
		return wire.Card{Request: request.Request{ID: id, Text: "long", Said: said, Seen: seen}}
	}
	old := wire.View{Root: "/app", Target: "a", Requests: []wire.Card{card("1", "", false), card("2", "Hello", false)}}
	for want, next := range map[string]wire.View{
		`{}`:                       old,
		`{"view":{"target":null}}`: {Root: "/app", Requests: old.Requests},
		`{"order":[]}`:             {Root: "/app", Target: "a"},
		`{"order":["2"]}`:          {Root: "/app", Target: "a", Requests: old.Requests[1:]},
		`{"view":{"target":"b"},"requests":{"2":{"said":null,"seen":true}}}`: {
			Root: "/app", Target: "b", Requests: []wire.Card{card("1", "", false), card("2", "", true)},
		},
	} {
		got, err := json.Marshal(changesBetween(old, next))
		check(t, err)
		if string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestATabIsSentEachRequestsWordsOnce(t *testing.T) {
	f := start(t)
	conn, err := f.dial("/api/events", f.headerFor("/api/"))
	check(t, err)
	conn.SetReadLimit(-1)
	check(t, wsjson.Write(t.Context(), conn, wire.Hello{Origin: app, Tab: "a", Secret: f.panel.secret}))
	var received int
	for count := 1; count <= ledger.MaxWaiting; count++ {
		words := fmt.Sprint(count, strings.Repeat("x", 32000))
		f.expect(f.post("/api/submit", wire.Submit{Draft: request.Draft{Origin: app, Text: words}}), 200, "waiting")
		for update := (wire.Update{}); len(update.Order) < count; {
			_, message, err := conn.Read(t.Context())
			check(t, err)
			check(t, json.Unmarshal(message, &update))
			received += len(message)
		}
	}
	if words := ledger.MaxWaiting * 32000; received < words || received > words*11/10 {
		t.Fatalf("%d bytes were sent for %d bytes of words", received, words)
	}
	t.Logf("%d bytes", received)
}
