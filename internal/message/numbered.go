package message

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	// labelZoom enlarges the small font, whose letters are 13 pixels high.
	labelZoom   = 3
	labelMargin = 3
	// maxPixels is twice the largest screenshot that the picker draws. The page could send any.
	maxPixels = 4_000_000
)

var labelGround = color.RGBA{R: 0x65, G: 0x50, B: 0xf0, A: 0xff}

// labelled returns a screenshot with a strip above it that says whose it is, since some agents get pictures with no
// names. One that cannot be read comes back as it was.
func labelled(screenshot []byte, label string) []byte {
	size, err := png.DecodeConfig(bytes.NewReader(screenshot))
	if err != nil || size.Width > maxPixels/max(size.Height, 1) {
		return screenshot
	}
	picture, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return screenshot
	}
	letters := drawLetters(label)
	strip := letters.Bounds().Size().Mul(labelZoom)
	whole := image.NewRGBA(image.Rect(0, 0, max(size.Width, strip.X), strip.Y+size.Height))
	draw.Draw(whole, image.Rect(0, 0, whole.Rect.Dx(), strip.Y), image.NewUniform(labelGround), image.Point{}, draw.Src)
	for y := range strip.Y {
		for x := range strip.X {
			if letters.AlphaAt(x/labelZoom, y/labelZoom).A > 0 {
				whole.Set(x, y, color.White)
			}
		}
	}
	draw.Draw(whole, picture.Bounds().Add(image.Pt(0, strip.Y)), picture, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	// Writing to memory cannot fail.
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, whole)
	return encoded.Bytes()
}

func drawLetters(label string) *image.Alpha {
	face := basicfont.Face7x13
	letters := image.NewAlpha(image.Rect(0, 0, font.MeasureString(face, label).Ceil()+2*labelMargin, face.Height+1))
	pen := font.Drawer{Dst: letters, Src: image.Opaque, Face: face, Dot: fixed.P(labelMargin, face.Ascent+1)}
	pen.DrawString(label)
	return letters
}
