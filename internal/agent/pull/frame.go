package pull

import (
	"time"

	"aponta/internal/request"
)

// frame is one message on the link between a Puller and the daemon.
type frame struct {
	Kind kind `json:"kind"`
	// Tag names the request that the frame is about.
	Tag     string        `json:"tag,omitempty"`
	Text    string        `json:"text,omitempty"`
	Who     Identity      `json:"who,omitzero"`
	Timeout time.Duration `json:"timeout,omitempty"`
	Step    request.Step  `json:"step,omitzero"`
	Failed  bool          `json:"failed,omitempty"`
}

type kind string

// From the puller.
const (
	hello kind = "hello"
	wait  kind = "wait"
	// withdraw ends a wait early.
	withdraw kind = "withdraw"
	// taken, progress and finish are the reports on a request.
	taken    kind = "taken"
	progress kind = "progress"
	finish   kind = "finish"
	// missed replaces taken when the offer crossed a withdraw.
	missed kind = "missed"
)

// From the daemon, which answers each wait with exactly one of these. Only the
// daemon times a wait out, so a time-out cannot cross an offer.
const (
	offer   kind = "offer"
	nothing kind = "nothing"
	// ready replaces offer for a wait that is older than Fresh.
	ready kind = "ready"
)

// Fresh is the greatest age of a wait that is handed a request. A client may
// abandon a call without telling us, as Gemini CLI does on Esc, so an older
// wait is only told that a request is ready, and the agent has to ask again.
const Fresh = 4 * time.Second

const (
	maxFrameBytes = 1 << 20
	writeTimeout  = 5 * time.Second
)

// Identity says which agent pulls.
type Identity struct {
	// ID is random, and the same for every daemon that the process meets.
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Cwd     string `json:"cwd"`
	// Started is when the agent first asked for a request.
	Started time.Time `json:"started,omitzero"`
}
