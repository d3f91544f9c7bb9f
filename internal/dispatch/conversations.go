package dispatch

import (
	"context"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	watchEvery   = time.Second
	discoverTime = 5 * time.Second
	// redialTime is how long an agent that dials us may take to find a new daemon.
	redialTime = 1200 * time.Millisecond
	maxHomes   = 8
)

// listing is one adapter's latest answer.
type listing struct {
	asked         time.Time
	conversations []request.Conversation
	notes         []text.Phrase
}

// discover asks the named adapters, or all of them, for their conversations.
func (d *Dispatcher) discover(names ...string) {
	ctx, cancel := context.WithTimeout(d.ctx, discoverTime)
	defer cancel()
	var asking sync.WaitGroup
	for _, adapter := range d.adapters {
		if len(names) == 0 || slices.Contains(names, adapter.Name()) {
			asking.Go(func() { d.ask(ctx, adapter) })
		}
	}
	asking.Wait()
}

func (d *Dispatcher) ask(ctx context.Context, adapter agent.Adapter) {
	d.mu.Lock()
	scope := agent.Scope{Covers: d.project.Covers, Homes: d.settings.Homes}
	d.mu.Unlock()
	fresh := listing{asked: time.Now()}
	fresh.conversations, fresh.notes = adapter.Discover(ctx, scope)

	d.mu.Lock()
	defer d.mu.Unlock()
	old := d.listings[adapter.Name()]
	if old.asked.After(fresh.asked) {
		return
	}
	d.listings[adapter.Name()] = fresh
	if !reflect.DeepEqual(old.conversations, fresh.conversations) {
		d.announce()
	}
}

// conversations needs d.mu, as do conversation, choose and fitting.
func (d *Dispatcher) conversations() []request.Conversation {
	all := []request.Conversation{}
	for _, adapter := range d.adapters {
		all = append(all, d.listings[adapter.Name()].conversations...)
	}
	return all
}

func (d *Dispatcher) conversation(id string) (request.Conversation, bool) {
	for _, conversation := range d.conversations() {
		if conversation.ID == id {
			return conversation, true
		}
	}
	return request.Conversation{}, false
}

// choose returns the conversation for a request that names none: the one that
// the user picked for its app, else the only one that fits. One that cannot
// be reached still counts, as it may be the one that the user is looking at.
func (d *Dispatcher) choose(origin, file, dir string) (request.Conversation, bool) {
	if chosen, open := d.conversation(d.settings.Choices[appKey(origin, dir)]); open {
		return chosen, true
	}
	fitting := d.fitting(file, dir)
	if len(fitting) != 1 || fitting[0].Unsure || !fitting[0].Problem.IsZero() {
		return request.Conversation{}, false
	}
	return fitting[0], true
}

func (d *Dispatcher) fitting(file, dir string) []request.Conversation {
	return slices.DeleteFunc(d.conversations(), func(c request.Conversation) bool {
		return !d.fits(project.Real(c.Cwd), file, dir)
	})
}

func (d *Dispatcher) fits(cwd, file, dir string) bool {
	if file != "" {
		return project.Holds(cwd, file) && d.project.SharesWorkTree(cwd, filepath.Dir(file))
	}
	if dir == "" {
		dir = d.project.Root
	}
	return (project.Holds(cwd, dir) || project.Holds(dir, cwd)) && d.project.SharesWorkTree(cwd, dir)
}

// target returns the open conversation with this id, looking again if need be.
func (d *Dispatcher) target(id string) (*request.Target, error) {
	d.mu.Lock()
	found, open := d.conversation(id)
	d.mu.Unlock()
	if open {
		return found.AsTarget(), nil
	}
	for _, conversation := range d.Agents().Conversations {
		if conversation.ID == id {
			return conversation.AsTarget(), nil
		}
	}
	return nil, text.T("dispatch.noConversation", id)
}

// Agents looks for conversations now.
func (d *Dispatcher) Agents() wire.Agents {
	for {
		d.discover()
		found := d.listed()
		unreachable := slices.ContainsFunc(found.Conversations, func(c request.Conversation) bool {
			return !c.Problem.IsZero()
		})
		if !unreachable || time.Since(d.started) > redialTime {
			return found
		}
		time.Sleep(redialTime / 10)
	}
}

func (d *Dispatcher) listed() wire.Agents {
	d.mu.Lock()
	defer d.mu.Unlock()
	found := wire.Agents{Conversations: d.conversations()}
	for _, adapter := range d.adapters {
		found.Notes = append(found.Notes, d.listings[adapter.Name()].notes...)
	}
	return found
}

// appKey has the folder too, because one port serves whichever app starts first.
func appKey(origin, dir string) string { return origin + " " + dir }

// Choose remembers an app's conversation for as long as it stays open.
func (d *Dispatcher) Choose(choice wire.Choose, dir string) error {
	if _, err := d.target(choice.To); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.settings.Choices[appKey(choice.Origin, dir)] = choice.To
	d.announce()
	d.wake.send()
	return d.store.Save(d.settings)
}

// AddHome notes an agent's folder, as a client's environment names it.
func (d *Dispatcher) AddHome(variable, dir string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	known := d.settings.Homes[variable]
	if slices.Contains(known, dir) {
		return
	}
	// Adapters may be reading the old map.
	homes := map[string][]string{variable: append([]string{dir}, known[:min(len(known), maxHomes-1)]...)}
	for name, dirs := range d.settings.Homes {
		if name != variable {
			homes[name] = dirs
		}
	}
	d.settings.Homes = homes
	logFailure("save settings", d.store.Save(d.settings))
}

// Watch keeps the list of conversations live until the result is called.
func (d *Dispatcher) Watch() (stop func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.watchers++
	d.look.send()
	return sync.OnceFunc(func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.watchers--
	})
}

func (d *Dispatcher) watchLoop() {
	var again <-chan time.Time
	for {
		select {
		case <-d.ctx.Done():
			return
		case <-d.look:
		case <-again:
		}
		d.mu.Lock()
		watched := d.watchers > 0
		d.mu.Unlock()
		if again = nil; watched {
			d.discover()
			again = time.After(watchEvery)
		}
	}
}

// Linker returns the function that serves a connection from the named agent, or
// nil if that agent does not dial us.
func (d *Dispatcher) Linker(name string) func(context.Context, *websocket.Conn) {
	linker, ok := d.adapter(name).(agent.Linker)
	if !ok {
		return nil
	}
	return func(ctx context.Context, conn *websocket.Conn) {
		linker.Link(ctx, conn, func() {
			d.wake.send()
			d.look.send()
		})
	}
}
