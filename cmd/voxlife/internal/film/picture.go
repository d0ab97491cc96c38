package film

import (
	"cmp"
	"image"
	"image/color"
	"io"
)

const (
	bytesPerPixel = 4
	// maxBandBytes lets a 2560x1440 picture be one band.
	maxBandBytes = 16 << 20
	// maxBandRows lets the renderer cover a band with a single row of its tiles.
	maxBandRows = 1024
)

// A Picture is drawn a band of rows at a time, as it is read. One that fits in a band is drawn once for all readers.
type Picture struct {
	bounds image.Rectangle
	opaque bool
	draw   func(band *image.RGBA) error
	// band holds the rows last drawn. Its Rect is empty while there are none.
	band     *image.RGBA
	bandRows int
	err      error
}

// NewPicture returns a picture with nothing to draw until [Picture.Reset].
func NewPicture(size image.Point, opaque bool) *Picture {
	rows := maxBandBytes / (bytesPerPixel * size.X)
	if rows < size.Y {
		rows = min(rows, maxBandRows)
	}
	rows = min(rows, size.Y)
	return &Picture{
		bounds:   image.Rectangle{Max: size},
		opaque:   opaque,
		band:     image.NewRGBA(image.Rect(0, 0, size.X, rows)),
		bandRows: rows,
	}
}

// Reset makes it another picture of the same size. draw must fill the band's bounds.
func (p *Picture) Reset(draw func(band *image.RGBA) error) {
	p.draw, p.err = draw, nil
	p.band.Rect = image.Rectangle{}
}

// Err returns the error of drawing, if any. It tells a picture that failed from an output that did.
func (p *Picture) Err() error { return p.err }

// load makes the band hold row y.
func (p *Picture) load(y int) {
	if y >= p.band.Rect.Min.Y && y < p.band.Rect.Max.Y {
		return
	}
	top := y - y%p.bandRows
	p.band.Rect = image.Rect(0, top, p.bounds.Dx(), top+p.bandRows).Intersect(p.bounds)
	if p.err == nil {
		p.err = p.draw(p.band)
	}
}

// AddTo gives the picture to a film as its next frame.
func (p *Picture) AddTo(f Film) error {
	for top := 0; top < p.bounds.Dy(); top += p.bandRows {
		p.load(top)
		if p.err != nil {
			return p.err
		}
		if err := f.Add(p.band); err != nil {
			return err
		}
	}
	return nil
}

// Encode passes the picture to an encoder, which should read it from the top down.
func (p *Picture) Encode(w io.Writer, encode Encoder) error {
	p.load(0)
	if p.err != nil {
		return p.err
	}
	if p.band.Rect == p.bounds {
		return encode(w, p.band)
	}
	err := encode(haltingWriter{w, p}, &bandedImage{Picture: p})
	return cmp.Or(p.err, err)
}

// A haltingWriter stops an encoder once drawing has failed, which an [image.Image] has no way to tell it.
type haltingWriter struct {
	w       io.Writer
	picture *Picture
}

func (h haltingWriter) Write(data []byte) (int, error) {
	if h.picture.err != nil {
		return 0, h.picture.err
	}
	return h.w.Write(data)
}

// A bandedImage is a Picture as an [image.Image].
type bandedImage struct {
	*Picture
	pixel color.RGBA
}

func (b *bandedImage) ColorModel() color.Model { return color.RGBAModel }
func (b *bandedImage) Bounds() image.Rectangle { return b.bounds }

// Opaque spares the PNG encoder a first pass, in which the whole picture would be drawn.
func (b *bandedImage) Opaque() bool { return b.opaque }

// At returns a color that is good until the next call. A color of its own would be an allocation for each pixel.
func (b *bandedImage) At(x, y int) color.Color {
	b.load(y)
	b.pixel = b.band.RGBAAt(x, y)
	return &b.pixel
}
