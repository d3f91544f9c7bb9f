package linked

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/disk"
	"aponta/internal/text"
)

const maxRegistrationBytes = 1 << 16

// serviceRoutes are enough to follow a turn and to stop it. Nothing is sent this way, as nobody would see it.
var serviceRoutes = map[string]route{
	"sessions":    {http.MethodGet, "/api/session?parentID=null&directory={directory}"},
	"status":      {http.MethodGet, "/api/session/active"},
	"permissions": {http.MethodGet, "/api/permission/request?location[directory]={directory}"},
	"questions":   {http.MethodGet, "/api/form?location[directory]={directory}"},
	"messages":    {http.MethodGet, "/api/session/{id}/message"},
	"abort":       {http.MethodPost, "/api/session/{id}/interrupt"},
}

// registration is the file through which opencode 2's own clients find its background service.
type registration struct {
	URL, Password string
	Pid           int32
}

// service is opencode 2's background service, which goes on with a turn after its terminal has gone.
type service struct {
	registration
	host   string
	events *eventLog
}

// readRegistration fails unless the file names a running process of the user's.
func readRegistration(path string) (registration, process, bool) {
	var r registration
	if info, err := os.Stat(path); err != nil || !disk.IsFile(path, info) || info.Size() > maxRegistrationBytes {
		return r, process{}, false
	}
	data, _ := os.ReadFile(path)
	if json.Unmarshal(data, &r) != nil {
		return r, process{}, false
	}
	p, running := inspect(r.Pid)
	return r, p, running
}

func serviceRuns(path string) bool {
	_, _, running := readRegistration(path)
	return running
}

// serviceAt returns nil unless the process that the file names listens on loopback at the port that
// it names. The file outlasts a crash, and the password must not go to whoever has the port next.
func (a *Adapter) serviceAt(ctx context.Context, path string) connection {
	r, p, running := readRegistration(path)
	address, err := url.Parse(r.URL)
	if !running || err != nil {
		return nil
	}
	if known := a.service.Load(); known != nil && known.registration == r {
		return second{known}
	}
	hosts := p.listensOn(ctx)
	at := slices.IndexFunc(hosts, func(host string) bool { return strings.HasSuffix(host, ":"+address.Port()) })
	if at < 0 {
		return nil
	}
	found := &service{registration: r, host: hosts[at], events: newEventLog()}
	a.service.Store(found)
	return second{found}
}

func isService(c connection) bool {
	translated, _ := c.(second)
	_, is := translated.connection.(*service)
	return is
}

func (s *service) call(ctx context.Context, command string, args arguments, result any) error {
	route, known := serviceRoutes[command]
	if !known {
		return text.T("linked.closed", opencode.title)
	}
	path := strings.NewReplacer("{id}", url.PathEscape(args.Session), "{directory}", url.QueryEscape(args.Directory)).Replace(route.path)
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, route.method, "http://"+s.host+path, nil)
	if err != nil {
		return err
	}
	query := request.URL.Query()
	if args.Limit > 0 {
		query.Set("limit", strconv.Itoa(args.Limit))
	}
	if args.Cursor != "" {
		query.Set("cursor", args.Cursor)
	}
	request.URL.RawQuery = query.Encode()
	request.SetBasicAuth("opencode", s.Password)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	return readReply(response, result)
}

func (s *service) eventLog() *eventLog { return s.events }

func (*service) prepare(context.Context, *ticket) error {
	return text.T("linked.closed", opencode.title)
}

func (*service) show(context.Context, ticket) (string, error) {
	return "", text.T("linked.closed", opencode.title)
}
