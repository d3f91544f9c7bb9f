package dispatch

import (
	"cmp"
	"strings"
	"sync"

	"aponta/internal/direct"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/trace"
	"aponta/internal/wire"
)

// ReadText says where one of a pick's texts is written, and in which words.
func (d *Dispatcher) ReadText(asked wire.ReadText) (wire.TextSource, error) {
	pick, err := d.drafts.Pick(asked.PickID)
	if err != nil {
		return wire.TextSource{}, err
	}
	reader, err := d.newTextReader(pick, asked.Shown)
	if err != nil {
		return wire.TextSource{}, err
	}
	found := reader.literal(0)
	wording, err := reader.read(found)
	described := describeWording(wording)
	if err != nil {
		described.Declined = declinedBy(err)
		return described, nil
	}
	d.wordings.keep(wording)
	described.Sharing = reader.sharing(found)
	described.Key = found.Key
	described.KeyUses = reader.tracer.KeyUses(reader.tag(0), found)
	return described, nil
}

func describeWording(wording direct.Wording) wire.TextSource {
	described := wire.TextSource{Version: wording.Version(), Words: wording.Words, Before: wording.Before, After: wording.After}
	if wording.File != "" {
		described.Place = &request.Place{File: wording.File, Line: wording.Line}
	}
	for _, hole := range wording.Holes {
		described.Holes = append(described.Holes, wire.Hole(hole))
	}
	return described
}

// Retype gives one of a pick's texts the typed words.
func (d *Dispatcher) Retype(asked wire.Retype) (wire.Written, error) {
	return d.writeDirect(asked.DirectWrite, func(pick *request.Pick) (direct.Change, error) {
		wording, err := d.wordingFor(pick, asked)
		if err != nil {
			return direct.Change{}, err
		}
		change, err := wording.Retype(asked.Text)
		if err == nil {
			change.Expected.Text.Index = asked.Shown.Index
			change.Expected.Text.Was = asked.Shown.Was
		}
		return change, err
	})
}

// wordingFor returns the wording that the user was shown. After a restart it has to be traced again.
func (d *Dispatcher) wordingFor(pick *request.Pick, asked wire.Retype) (direct.Wording, error) {
	if wording, kept := d.wordings.get(asked.Version); kept {
		return wording, nil
	}
	reader, err := d.newTextReader(pick, asked.Shown)
	if err != nil {
		return direct.Wording{}, err
	}
	wording, err := reader.read(reader.literal(0))
	if wording.Version() != asked.Version {
		return wording, direct.Changed(cmp.Or(wording.File, pick.File()))
	}
	return wording, err
}

// textReader traces the words of the holders that a page named.
type textReader struct {
	holders   []request.Element
	attribute string
	files     *source.Files
	tracer    *trace.Tracer
}

func (d *Dispatcher) newTextReader(pick *request.Pick, shown wire.ShownText) (*textReader, error) {
	checked, _, err := source.Anchor(d.project, request.Selection{Elements: shown.Holders})
	if err != nil {
		return nil, err
	}
	r := &textReader{holders: checked.Selection.Elements, files: source.NewFiles(d.project, source.Quotable)}
	if shown.Placeholder {
		r.attribute = "placeholder"
	}
	list := sync.OnceValue(func() []string {
		// With no list, catalogues are not found, and their texts are left to an agent.
		names, _ := d.project.Files()
		return names
	})
	r.tracer = trace.New(r.files, list, pick.Selection.Page.Lang)
	for _, name := range r.tag(0).Files() {
		file := r.files.Get(name)
		if file == nil || file.Hash() != cmp.Or(pick.Sources[name], checked.Sources[name]) {
			return nil, direct.Changed(name)
		}
	}
	return r, nil
}

func (r *textReader) tag(holder int) trace.Tag {
	element := r.holders[holder]
	return trace.Tag{Place: element.Place, Key: element.Key, Chain: element.Chain}
}

func (r *textReader) literal(holder int) trace.Literal {
	if len(r.holders[holder].Texts) == 0 {
		return trace.Literal{Obstacle: trace.Computed}
	}
	return r.tracer.Literal(r.tag(holder), r.attribute, r.holders[holder].Texts[0])
}

// read fails only with a direct.Refusal.
func (r *textReader) read(found trace.Literal) (direct.Wording, error) {
	return direct.Read(r.files, r.tag(0), found, strings.Join(r.holders[0].Texts, " "))
}

func (r *textReader) sharing(found trace.Literal) (holders []int) {
	for holder := 1; holder < len(r.holders); holder++ {
		if r.literal(holder).Origin == found.Origin {
			holders = append(holders, holder)
		}
	}
	return holders
}

// wordings keeps the latest few that were read, so that Enter needs no trace and no list of files.
type wordings struct {
	mu     sync.Mutex
	latest []direct.Wording
}

func (ws *wordings) keep(wording direct.Wording) {
	const most = 4
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.latest = append([]direct.Wording{wording}, ws.latest[:min(len(ws.latest), most-1)]...)
}

func (ws *wordings) get(version string) (direct.Wording, bool) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, wording := range ws.latest {
		if wording.Version() == version {
			return wording, true
		}
	}
	return direct.Wording{}, false
}
