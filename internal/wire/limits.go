package wire

// MaxPictures counts a request's screenshot and its references.
const MaxPictures = 10

// MaxPictureMB caps each picture.
const MaxPictureMB = 5

// MaxBodyKB caps the body of every call but an upload, and so a selection.
const MaxBodyKB = 512
