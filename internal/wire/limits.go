package wire

// The limits that the panel checks too, so that it can refuse before it uploads.
const (
	// MaxPictures counts a request's screenshot and its references.
	MaxPictures   = 10
	MaxPictureMB  = 5
	MaxPageErrors = 20
)
