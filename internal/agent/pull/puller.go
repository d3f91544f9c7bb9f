package pull

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/request"
)

const redialEvery = 500 * time.Millisecond

// The agent's way in adds the next step to each of these.
var (
	ErrAskAgain   = errors.New("a request is ready")
	ErrUnfinished = errors.New("the last request is not finished")
	ErrNoRequest  = errors.New("no request is in hand")
	ErrDaemonLeft = errors.New("the daemon stopped")
)

// Dial opens a link to the daemon. It starts one only if start is set.
type Dial func(ctx context.Context, start bool) (*websocket.Conn, error)

// Puller is the agent's side of the link. It dials at the first Wait.
type Puller struct {
	// life ends with the process's work; calls have shorter contexts.
	life    context.Context
	dial    Dial
	who     Identity
	waiting sync.Mutex
	// cancelWait ends the latest wait.
	cancelWait atomic.Pointer[context.CancelFunc]

	mu      sync.Mutex
	conn    *websocket.Conn
	answers chan frame
	// reports are about the latest request, for a daemon that has to start anew.
	reports []frame
}

// NewPuller returns a puller that stays linked until life ends.
func NewPuller(life context.Context, dial Dial, who Identity) *Puller {
	who.Started = time.Now()
	return &Puller{life: life, dial: dial, who: who}
}

// Wait returns the next request's message, or "" if none came in time. It
// ends any earlier wait, which the client may have abandoned.
func (p *Puller) Wait(ctx context.Context, timeout time.Duration) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if earlier := p.cancelWait.Swap(&cancel); earlier != nil {
		(*earlier)()
	}
	p.waiting.Lock()
	defer p.waiting.Unlock()
	conn, answers, err := p.beginWait(ctx, timeout)
	if err != nil {
		return "", err
	}
	var answer frame
	var linked bool
	select {
	case answer, linked = <-answers:
	case <-ctx.Done():
		_ = write(conn, frame{Kind: withdraw})
		answer, linked = <-answers
	}
	wanted := ctx.Err() == nil
	switch {
	case !linked:
		return "", ErrDaemonLeft
	case answer.Kind == ready:
		return "", ErrAskAgain
	case answer.Kind != offer:
		return "", ctx.Err()
	}

	receipt := frame{Kind: taken, Tag: answer.Tag}
	if !wanted {
		receipt.Kind = missed
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reports = []frame{receipt}
	// If this is lost, the next link repeats it.
	_ = write(conn, receipt)
	if !wanted {
		return "", ctx.Err()
	}
	return answer.Text, nil
}

func (p *Puller) beginWait(ctx context.Context, timeout time.Duration) (*websocket.Conn, chan frame, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hasRequest() {
		return nil, nil, ErrUnfinished
	}
	if err := p.link(ctx, true); err != nil {
		return nil, nil, err
	}
	return p.conn, p.answers, write(p.conn, frame{Kind: wait, Timeout: timeout})
}

// Progress tells the user what the agent is doing with the request in hand.
func (p *Puller) Progress(ctx context.Context, step request.Step) error {
	return p.report(ctx, frame{Kind: progress, Step: step})
}

// Finish ends the request in hand with the agent's last words.
func (p *Puller) Finish(ctx context.Context, words string, failed bool) error {
	return p.report(ctx, frame{Kind: finish, Text: words, Failed: failed})
}

func (p *Puller) report(ctx context.Context, f frame) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasRequest() {
		return ErrNoRequest
	}
	if err := p.link(ctx, true); err != nil {
		return err
	}
	f.Tag = p.reports[0].Tag
	if write(p.conn, f) != nil {
		return ErrDaemonLeft
	}
	p.reports = append(p.reports, f)
	return nil
}

// hasRequest needs p.mu, as does link.
func (p *Puller) hasRequest() bool {
	if len(p.reports) == 0 {
		return false
	}
	last := p.reports[len(p.reports)-1].Kind
	return last == taken || last == progress
}

func (p *Puller) link(ctx context.Context, start bool) error {
	if p.conn != nil {
		return nil
	}
	conn, err := p.dial(ctx, start)
	if err != nil {
		return err
	}
	conn.SetReadLimit(maxFrameBytes)
	for _, f := range append([]frame{{Kind: hello, Who: p.who}}, p.reports...) {
		if err := write(conn, f); err != nil {
			_ = conn.CloseNow()
			return err
		}
	}
	p.conn = conn
	p.answers = make(chan frame, 1)
	go p.listen(conn, p.answers)
	return nil
}

func (p *Puller) listen(conn *websocket.Conn, answers chan<- frame) {
	for {
		var answer frame
		if wsjson.Read(p.life, conn, &answer) != nil {
			break
		}
		answers <- answer
	}
	_ = conn.CloseNow()
	p.mu.Lock()
	p.conn = nil
	p.mu.Unlock()
	close(answers)

	// A new daemon would take our absence for the end of the agent.
	for p.life.Err() == nil && !p.rejoin() {
		time.Sleep(redialEvery)
	}
}

func (p *Puller) rejoin() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.link(p.life, false) == nil
}
