package dispatch

import (
	"context"

	"github.com/coder/websocket"

	"aponta/internal/agent"
	"aponta/internal/roster"
	"aponta/internal/wire"
)

// Agents looks for conversations now.
func (d *Dispatcher) Agents() wire.Agents { return d.roster.Refresh(d.ctx) }

// Watch is called when the user opens a panel. It keeps the list of
// conversations live until the result is called.
func (d *Dispatcher) Watch() (stop func()) {
	d.tasks.Go(d.recheckLatestUndos)
	return d.roster.Watch()
}

// Choose remembers an app's conversation for as long as it stays open.
func (d *Dispatcher) Choose(choice wire.Choose, dir string) error {
	if _, err := d.roster.Target(d.ctx, choice.To); err != nil {
		return err
	}
	defer d.schedule.Send()
	return d.roster.Choose(roster.Subject{Origin: choice.Origin, Dir: dir}, choice.To)
}

// AddHome notes an agent's folder, as a client's environment names it.
func (d *Dispatcher) AddHome(variable, dir string) {
	logFailure("save an agent's folder", d.roster.AddHome(variable, dir))
}

// Linker returns the function that serves a connection from the named agent, or
// nil if that agent does not dial us.
func (d *Dispatcher) Linker(name string) func(context.Context, *websocket.Conn) {
	linker, ok := d.roster.Adapter(name).(agent.Linker)
	if !ok {
		return nil
	}
	return func(ctx context.Context, conn *websocket.Conn) {
		linker.Link(ctx, conn, func() {
			d.schedule.Send()
			d.roster.LookAgain()
		})
	}
}
