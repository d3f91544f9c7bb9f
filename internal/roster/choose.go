package roster

import (
	"cmp"
	"path/filepath"
	"slices"

	"aponta/internal/project"
	"aponta/internal/request"
)

// Subject is what a request is about, which decides where it may go unasked.
type Subject struct {
	// Origin is the app's page. Dir, its folder, and File, the picked file, are absolute. Any may be empty.
	Origin, Dir, File string
}

// appKey has the folder too, because one port serves whichever app starts first.
func (s Subject) appKey() string { return s.Origin + " " + s.Dir }

// Choose remembers the user's conversation for an app, for as long as it stays open.
func (r *Roster) Choose(app Subject, id string) error {
	return r.changeSettings(func(s *settings) { s.Choices = with(s.Choices, app.appKey(), id) })
}

// Default returns the conversation for a request that names none: the one that
// the user chose for its app, else the only one that fits. One that cannot be
// reached still counts, as it may be the one that the user is looking at.
func (r *Roster) Default(subject Subject) (request.Conversation, bool) {
	if chosen, open := r.Chosen(subject); open {
		return chosen, true
	}
	fitting := r.Fitting(subject)
	if len(fitting) != 1 || fitting[0].Unsure || !fitting[0].Problem.IsZero() {
		return request.Conversation{}, false
	}
	return fitting[0], true
}

// Chosen returns the conversation that the user chose for an app, if it is open.
func (r *Roster) Chosen(app Subject) (request.Conversation, bool) {
	return r.Get(r.currentSettings().Choices[app.appKey()])
}

// Fitting returns the conversations whose folder suits a subject.
func (r *Roster) Fitting(subject Subject) []request.Conversation {
	return slices.DeleteFunc(r.Listed().Conversations, func(c request.Conversation) bool {
		return !r.fits(project.Real(c.Cwd), subject)
	})
}

func (r *Roster) fits(cwd string, subject Subject) bool {
	if subject.File != "" {
		return project.Holds(cwd, subject.File) && r.project.SharesWorkTree(cwd, filepath.Dir(subject.File))
	}
	dir := project.Real(cmp.Or(subject.Dir, r.project.Root))
	return (project.Holds(cwd, dir) || project.Holds(dir, cwd)) && r.project.SharesWorkTree(cwd, dir)
}

// Offer returns the id of the conversation to name to a user who is typing a
// draft, if there is one. When the one that was named closes, no other takes
// its place until the user chooses; Offer then returns the one that closed.
func (r *Roster) Offer(draft string, subject Subject) (id string, closed *request.Target) {
	closed = r.ClosedUnder(draft, subject)
	if closed != nil {
		return "", closed
	}
	offered, found := r.Default(subject)
	if found {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.offers[draft] = *offered.AsTarget()
	}
	return offered.ID, nil
}

// ClosedUnder returns the conversation that was offered for a draft, if it has
// closed and the user has chosen no other.
func (r *Roster) ClosedUnder(draft string, subject Subject) *request.Target {
	r.mu.Lock()
	offered, wasOffered := r.offers[draft]
	r.mu.Unlock()
	_, stillOpen := r.Get(offered.ID)
	_, hasChoice := r.Chosen(subject)
	if !wasOffered || stillOpen || hasChoice {
		return nil
	}
	return &offered
}

// Withdraw forgets what was offered for a draft that has been sent or put away.
func (r *Roster) Withdraw(draft string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.offers, draft)
}
