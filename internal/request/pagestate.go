package request

// PageState is what the picker says of its page, whenever that changes. Any script in the page can forge one.
type PageState struct {
	// Errors are the page's errors now, oldest first.
	Errors []PageError `json:"errors"`
	// Broken says that an error keeps the page from showing the present code.
	Broken bool `json:"broken,omitempty"`
	// Updated is when the latest applied hot update, or else the page's load, began, in epoch milliseconds.
	Updated int64 `json:"updated"`
	// Updating says that the dev server has announced an update that is not applied yet.
	Updating bool `json:"updating,omitempty"`
	Hidden   bool `json:"hidden,omitempty"`
}

// PageError is an error that the page logged, or that its build reported.
type PageError struct {
	Message string `json:"message"`
	Build   bool   `json:"build,omitempty"`
	// Place is the line that it comes from, with no column.
	Place *Place `json:"place,omitempty"`
	// Source is the hash of that line's file when the daemon checked the place.
	Source string `json:"source,omitempty"`
}
