package linked

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"aponta/internal/agent/jsonl"
	"aponta/internal/agent/rpc"
	"aponta/internal/text"
)

// portsTime is how long a process that opened no port is not asked about again.
const portsTime = 2 * time.Second

type route struct{ method, path string }

// routes are those of opencode 1.
var routes = map[string]route{
	"health":      {http.MethodGet, "/global/health"},
	"events":      {http.MethodGet, "/global/event"},
	"agents":      {http.MethodGet, "/agent"},
	"sessions":    {http.MethodGet, "/session?roots=true"},
	"session":     {http.MethodGet, "/session/{id}"},
	"status":      {http.MethodGet, "/session/status"},
	"permissions": {http.MethodGet, "/permission"},
	"questions":   {http.MethodGet, "/question"},
	"messages":    {http.MethodGet, "/session/{id}/message"},
	"create":      {http.MethodPost, "/session"},
	"select":      {http.MethodPost, "/tui/select-session"},
	"prompt":      {http.MethodPost, "/session/{id}/prompt_async"},
	"abort":       {http.MethodPost, "/session/{id}/abort"},
}

// client uses no proxy and follows no redirect, so nothing leaves the machine.
var client = &http.Client{
	Transport:     &http.Transport{IdleConnTimeout: 2 * time.Second, ResponseHeaderTimeout: callTime},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// server is the HTTP server, if any, of one opencode process.
type server struct {
	process process
	events  *eventLog
	prompt  atomic.Pointer[knownPrompt]

	// mu guards a probe. host and version are fixed once one has succeeded.
	mu            sync.Mutex
	host, version string
	problem       text.Phrase
	probed        time.Time
	listening     bool
}

// serverOf returns the process's server, or else why it cannot be used, or
// neither if it opened no port.
func (a *Adapter) serverOf(ctx context.Context, p process) (*server, text.Phrase) {
	a.mu.Lock()
	s := a.servers[p.Pid]
	if s == nil || !s.process.same(p.identity) {
		s = &server{process: p, events: newEventLog()}
		a.servers[p.Pid] = s
	}
	a.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	if a.opensPort && s.host == "" && time.Since(s.probed) > portsTime {
		s.probe(ctx)
	}
	if s.host == "" {
		return nil, s.problem
	}
	if !s.listening {
		s.listening = true
		go s.listen()
	}
	return s, text.Phrase{}
}

// probe asks only at the ports that the system says the process listens on.
func (s *server) probe(ctx context.Context) {
	s.problem = text.Phrase{}
	defer func() { s.probed = time.Now() }()
	for _, host := range s.process.listensOn(ctx) {
		var health struct{ Version string }
		err := (&server{host: host}).call(ctx, "health", arguments{}, &health)
		refusal, refused := errors.AsType[*rpc.Error](err)
		switch {
		case refused && refusal.Code == http.StatusUnauthorized:
			s.problem = text.T("opencode.password")
		case err != nil || health.Version == "":
			s.problem = cmp.Or(s.problem, text.T("linked.notAnswering", opencode.title, cmp.Or(err, error(text.T("linked.unknownReply")))))
		case !opencode.versionProblem(health.Version).IsZero():
			s.problem = opencode.versionProblem(health.Version)
		default:
			s.host = host
			s.version = health.Version
			return
		}
	}
}

// listen reads events until the process ends. /event would miss the
// conversations of other folders.
func (s *server) listen() {
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.listening = false
	}()
	response, err := s.send(context.Background(), "events", arguments{})
	if err != nil {
		return
	}
	defer response.Body.Close()
	readEvents(response.Body, s.events.add)
}

// readEvents skips an event that is too long for its buffer: that is a tool's
// output or a picture, and the next look finds it.
func readEvents(stream io.Reader, take func(event)) {
	reader := bufio.NewReaderSize(stream, 256<<10)
	for cut := false; ; {
		line, more, err := reader.ReadLine()
		if err != nil {
			return
		}
		var wrapped struct{ Payload event }
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && !cut && !more && jsonl.Decode(data, &wrapped) == nil {
			take(wrapped.Payload)
		}
		cut = more
	}
}

func (s *server) send(ctx context.Context, command string, args arguments) (*http.Response, error) {
	route := routes[command]
	var body io.Reader
	if args.Body != nil {
		data, err := json.Marshal(args.Body)
		if err != nil {
			return nil, err
		}
		body = bytes.NewReader(data)
	}
	path := strings.Replace(route.path, "{id}", url.PathEscape(args.Session), 1)
	request, err := http.NewRequestWithContext(ctx, route.method, "http://"+s.host+path, body)
	if err != nil {
		return nil, err
	}
	query := request.URL.Query()
	if args.Directory != "" {
		query.Set("directory", args.Directory)
	}
	if args.Limit > 0 {
		query.Set("limit", strconv.Itoa(args.Limit))
	}
	request.URL.RawQuery = query.Encode()
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return client.Do(request)
}

func (s *server) call(ctx context.Context, command string, args arguments, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	response, err := s.send(ctx, command, args)
	if err != nil {
		return err
	}
	return readReply(response, result)
}

func readReply(response *http.Response, result any) error {
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, rpc.MaxMessageBytes))
	if response.StatusCode/100 != 2 {
		var refusal failure
		_ = jsonl.Decode(data, &refusal) // The status line then stands for it.
		return &rpc.Error{Code: response.StatusCode, Message: cmp.Or(refusal.Data.Message, response.Status)}
	}
	if err != nil || result == nil {
		return err
	}
	return jsonl.Decode(data, result)
}

func (s *server) eventLog() *eventLog { return s.events }

// prepare cannot see a choice that was made in the terminal and not yet used.
func (s *server) prepare(ctx context.Context, t *ticket) (err error) {
	t.Choice, err = storedChoice(ctx, s, t.address)
	if err == nil && t.Choice.Agent == "" {
		t.Choice, err = s.firstChoice(ctx, t.address)
	}
	return err
}

func (s *server) show(ctx context.Context, t ticket) (string, error) {
	id, err := ensureSession(ctx, s, t.arguments())
	if err != nil {
		return "", err
	}
	s.events.markRun(id)
	// Which conversation is on screen was a guess; this makes it true.
	args := arguments{Directory: t.Directory, Body: map[string]string{"sessionID": id}}
	return id, s.call(ctx, "select", args, nil)
}

// firstChoice is what the terminal began with.
func (s *server) firstChoice(ctx context.Context, where address) (choice, error) {
	agents, err := primaryAgents(ctx, s, where)
	if err != nil || len(agents) == 0 {
		return choice{}, cmp.Or(err, error(text.T("linked.unknownReply")))
	}
	first := choice{Agent: agents[max(0, slices.Index(agents, s.process.launch.flags["--agent"]))]}
	if provider, id, ok := strings.Cut(s.process.launch.flags["--model"], "/"); ok {
		first.Model = model{provider, id}
	}
	return first, nil
}
