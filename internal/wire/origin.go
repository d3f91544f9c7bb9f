package wire

// FromPage is the body of a call that only the page of a running dev server may make.
type FromPage interface {
	// Page returns that page's origin.
	Page() string
}

// Page implements FromPage.
func (a Again) Page() string { return a.Origin }

// Page implements FromPage.
func (k KeepNote) Page() string { return k.Origin }

// Page implements FromPage.
func (n NoteRef) Page() string { return n.Origin }

// Page implements FromPage.
func (p PutBack) Page() string { return p.Origin }

// Page implements FromPage.
func (n NoteSeen) Page() string { return n.Origin }
