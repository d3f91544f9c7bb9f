package drafts

import (
	"net/http"
	"slices"

	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

var pictureTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// CheckPictures returns a draft's pictures with only the caveats that we know.
func CheckPictures(pictures []request.Picture) ([]request.Picture, error) {
	if len(pictures) > wire.MaxPictures {
		return nil, text.T("dispatch.manyPictures", wire.MaxPictures)
	}
	var checked []request.Picture
	for _, picture := range pictures {
		checked = append(checked, picture.Checked())
	}
	return checked, nil
}

// Upload stores an image.
func (d *Drafts) Upload(upload wire.Upload) (request.Picture, error) {
	picture := request.Picture{Kind: upload.Kind, Type: http.DetectContentType(upload.Data), Caveats: upload.Caveats}.Checked()
	if len(upload.Data) > wire.MaxPictureMB<<20 {
		return picture, text.T("dispatch.largePicture", wire.MaxPictureMB)
	}
	if !slices.Contains(pictureTypes, picture.Type) {
		return picture, text.T("dispatch.notPicture")
	}
	hash, err := d.config.Store.PutBlob(upload.Data)
	picture.Hash = hash
	picture.Size = len(upload.Data)
	return picture, err
}

// Blob returns a stored picture, or a source text that a pick is pinned to.
func (d *Drafts) Blob(hash string) ([]byte, error) { return d.config.Store.Blob(hash) }
