package server

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"

	"aponta/internal/request"
	"aponta/internal/wire"
)

const submission = `{"origin":"` + app + `","text":"green"}`

func setHeader(name, value string) func(*http.Request) {
	return func(r *http.Request) {
		r.Header.Del(name)
		if value != "" {
			r.Header.Set(name, value)
		}
	}
}

// guarded returns every route that the router has, but for the public files.
func (f *fixture) guarded() (routes [][2]string) {
	for pattern := range f.routes {
		if method, path, _ := strings.Cut(pattern, " "); path != "/panel" && path != "/{asset}" {
			routes = append(routes, [2]string{method, strings.Replace(path, "{agent}", "mcp", 1)})
		}
	}
	return routes
}

func TestEveryRouteNeedsItsOwnSecretHostAndOrigin(t *testing.T) {
	f, other := start(t), start(t)
	for _, route := range f.guarded() {
		method, path := route[0], route[1]
		own, theOther := f.panel.secret, f.control.secret
		if strings.HasPrefix(path, "/control/") {
			own, theOther = theOther, own
		}
		spoilers := map[string]func(*http.Request){
			"a rebound name": func(r *http.Request) {
				r.Host = fmt.Sprint("rebound.test:", f.Port)
				r.Header.Set("X-Forwarded-Host", f.host)
				if r.Header.Get("Origin") != "" {
					r.Header.Set("Origin", "http://"+r.Host)
				}
			},
		}
		for _, origin := range []string{"null", app, "http://127.0.0.1:1", "http://localhost.test", f.origin + ".test"} {
			spoilers["origin "+origin] = setHeader("Origin", origin)
		}
		if own == f.panel.secret {
			spoilers["no origin"] = setHeader("Origin", "")
			spoilers["cross-site"] = setHeader("Sec-Fetch-Site", "cross-site")
		} else {
			spoilers["the panel's origin"] = setHeader("Origin", f.origin)
		}
		// That socket takes its secret in a message; see the next test.
		if path != "/api/events" {
			spoilers["no secret"] = setHeader("Authorization", "")
			spoilers["an empty secret"] = setHeader("Authorization", "Bearer ")
			spoilers["the other caller's secret"] = setHeader("Authorization", "Bearer "+theOther)
			spoilers["another daemon's secret"] = setHeader("Authorization", other.headerFor(path).Get("Authorization"))
			spoilers["the secret in the URL"] = func(r *http.Request) {
				r.Header.Del("Authorization")
				r.URL.RawQuery = "secret=" + own + "&token=" + own
			}
		}
		before := len(f.Dispatcher.Requests())
		for name, spoil := range spoilers {
			if got := f.do(method, path, submission, spoil); got.status != 401 && got.status != 403 {
				t.Errorf("%s %s with %s: %d %s", method, path, name, got.status, got.body)
			}
		}
		f.queued(before)
		if twin := f.do(method, path, submission, nil); twin.status == 401 || twin.status == 403 || twin.status == 404 {
			t.Errorf("%s %s from its rightful caller: %d %s", method, path, twin.status, twin.body)
		}
	}
	f.queued(3)
}

func TestThePanelsSocketNeedsItsSecretAndALiveOrigin(t *testing.T) {
	f := start(t)
	header := f.headerFor("/api/")
	for _, hello := range []wire.Hello{
		{Origin: app}, {Origin: app, Secret: f.control.secret}, {Origin: "http://localhost:1", Secret: f.panel.secret},
	} {
		if view, err := f.watch(header, hello); err == nil {
			t.Errorf("%+v was shown %+v", hello, view)
		}
	}
	if view, err := f.watch(header, wire.Hello{Origin: app, Secret: f.panel.secret}); err != nil || string(view.View["root"]) != strconv.Quote(f.Project.Root) {
		t.Errorf("the panel was shown %+v (%v)", view, err)
	}
}

func TestOnlyAPostOfJSONChangesAnything(t *testing.T) {
	f := start(t)
	for _, method := range []string{"GET", "HEAD", "OPTIONS", "PUT"} {
		f.expect(f.do(method, "/api/submit", submission, nil), 405, "")
	}
	for _, kind := range []string{"", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data"} {
		f.expect(f.do("POST", "/api/submit", submission, setHeader("Content-Type", kind)), 415, "JSON")
	}
	f.expect(f.do("POST", "/api/submit", `{"text":`, nil), 400, "JSON")
	f.queued(0)
	for range 2 {
		f.expect(f.post("/api/submit", wire.Submit{Key: "k", Draft: request.Draft{Origin: app, Text: "green"}}), 200, "waiting")
	}
	f.queued(1)
}

func TestThePanelCannotNameAPath(t *testing.T) {
	f := start(t)
	submit := wire.Submit{Draft: request.Draft{Origin: app, Text: "green"}, At: &request.Place{File: "App.tsx", Line: 1}}
	f.expect(f.post("/api/submit", submit), 422, "cannot name a path")
	f.expect(f.post("/api/picture", request.Picture{Hash: "../requests.db"}), 422, "no longer kept")
	f.expect(f.post("/api/attach", wire.Origins{Origins: []string{"http://other.test"}}), 404, "")
	f.queued(0)
	f.expect(f.post("/control/submit", submit), 200, "App.tsx")
}

func TestOriginsFrameThePanelUntilTheirDevServerCloses(t *testing.T) {
	f := start(t)
	framers := func() string {
		_, list, _ := strings.Cut(f.do("GET", "/panel", "", nil).header.Get("Content-Security-Policy"), "frame-ancestors ")
		return list
	}
	if got := framers(); got != app {
		t.Fatalf("frame-ancestors is %q", got)
	}
	f.expect(f.do("POST", "/api/submit", submission, nil), 200, "waiting")
	check(t, f.devServer.CloseNow())
	f.until("no origin may frame the panel", func() bool { return framers() == "'none'" })
	f.expect(f.do("POST", "/api/submit", submission, nil), 422, "No running dev server")
	f.queued(1)

	for _, origin := range []string{"*", "http://*.test", "http://a.test; script-src *", "http://a.test/path", "file://", ""} {
		conn, err := f.dial("/control/attach", f.headerFor("/control/"))
		check(t, err)
		check(t, wsjson.Write(t.Context(), conn, wire.Origins{Origins: []string{origin}}))
		if wsjson.Read(t.Context(), conn, new(wire.Origins)) == nil || framers() != "'none'" {
			t.Errorf("%q was registered", origin)
		}
	}
}

func TestThePanelsPageLoadsOnlyAsAPage(t *testing.T) {
	f := start(t)
	as := func(use string) func(*http.Request) {
		return func(r *http.Request) {
			r.Header = http.Header{"Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Dest": {use}}
		}
	}
	f.expect(f.do("GET", "/panel", "", as("iframe")), 200, f.panel.secret)
	for _, use := range []string{"script", "image", "empty"} {
		f.expect(f.do("GET", "/panel", "", as(use)), 403, "own panel")
	}
	f.expect(f.do("GET", "/panel", "", func(r *http.Request) { r.Host = "rebound.test" }), 403, "answers only")
	f.expect(f.do("GET", "/panel.html", "", nil), 404, "")
	f.expect(f.do("GET", "/panel.js", "", nil), 200, "")
}

func TestLimitsOnABody(t *testing.T) {
	f := start(t)
	padded := func(extra string) string { return strings.TrimSuffix(submission, "}") + `,"extra":` + extra + "}" }
	nested := func(depth int) string { return padded(strings.Repeat("[", depth) + strings.Repeat("]", depth)) }
	long := func(size int) string { return padded(`"` + strings.Repeat("[", size) + `"`) }
	f.expect(f.do("POST", "/api/submit", nested(maxNesting), nil), 400, "16 levels")
	f.expect(f.do("POST", "/api/submit", long(maxBodyBytes), nil), 413, "512 KB")
	f.queued(0)
	f.expect(f.do("POST", "/api/submit", nested(maxNesting-1), nil), 200, "waiting")
	f.expect(f.do("POST", "/api/submit", long(maxBodyBytes-100), nil), 200, "waiting")

	png := func(size int) wire.Upload {
		return wire.Upload{Data: append([]byte("\x89PNG\r\n\x1a\n"), make([]byte, size-8)...)}
	}
	f.expect(f.post("/api/upload", png(5<<20+1)), 422, "5 MB")
	f.expect(f.post("/api/upload", wire.Upload{Data: []byte("<svg onload='x()'/>")}), 422, "Only PNG")
	f.expect(f.post("/api/upload", png(5<<20)), 200, "image/png")
}

func TestAStalledBodyIsRefused(t *testing.T) {
	t.Parallel()
	f := start(t)
	conn, err := net.Dial("tcp", f.host)
	check(t, err)
	defer conn.Close()
	fmt.Fprintf(conn, "POST /api/submit HTTP/1.1\r\nHost: %s\r\nContent-Length: 100\r\n", f.host)
	check(t, f.headerFor("/api/").Write(conn))
	fmt.Fprint(conn, "\r\n", submission)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(t, err)
	f.expect(reply{status: response.StatusCode}, 408, "")
	f.queued(0)
}

func TestAFloodOfThePanelLeavesTheCLIWorking(t *testing.T) {
	f := start(t)
	// No refill, so that the test does not depend on the machine's speed.
	f.panel.calls.SetLimit(rate.Limit(0.001))
	for range 2 * callsPerSecond {
		f.expect(f.post("/api/release", wire.Ref{}), 422, "go-ahead")
	}
	f.expect(f.do("POST", "/api/submit", submission, nil), 429, "500 calls")
	f.queued(0)

	hello := wire.Hello{Origin: app, Secret: f.panel.secret}
	for tab := range maxStreams {
		// A second socket of one tab would wait for the first to close.
		hello.Tab = fmt.Sprint(tab)
		_, err := f.watch(f.headerFor("/api/"), hello)
		check(t, err)
	}
	if _, err := f.watch(f.headerFor("/api/"), hello); err == nil || !strings.Contains(err.Error(), "429") {
		t.Errorf("one socket too many: %v", err)
	}
	f.attach("http://localhost:3000")
	f.expect(f.do("POST", "/control/submit", submission, nil), 200, "waiting")
}

func TestEveryDeclaredCallIsServed(t *testing.T) {
	f := start(t)
	for _, table := range []any{f.panelCalls(), f.controlCalls()} {
		calls := reflect.ValueOf(table)
		for _, field := range reflect.VisibleFields(calls.Type()) {
			if calls.FieldByIndex(field.Index).IsZero() {
				t.Errorf("%T has no %s", table, field.Name)
			}
		}
	}
}
