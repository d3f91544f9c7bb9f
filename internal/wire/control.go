package wire

import (
	"errors"
	"net/url"
	"regexp"
	"strings"

	"aponta/internal/text"
)

// HomesHeader carries the folders where a client's agents keep their files, by
// the name of each one's variable, encoded as a URL query.
const HomesHeader = "Aponta-Homes"

// CloseStopped is the status with which `aponta stop` closes every socket.
const CloseStopped = 4000

// ErrStopped is why calls end after `aponta stop`.
var ErrStopped = errors.New("the daemon was stopped")

// An origin goes into the panel's frame-ancestors, so it may hold nothing that
// means something there. Browsers ignore an IPv6 address in that list.
var plainHost = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*(:\d{1,5})?$`)

// OriginOf returns a URL's origin as a browser writes it.
func OriginOf(address string) (string, error) {
	parsed, err := url.Parse(strings.ToLower(address))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || !plainHost.MatchString(parsed.Host) {
		return "", text.T("server.badOrigin", address)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(parsed.Host, usualPort), nil
}
