//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/view"
)

// The largest piece that is drawn at once holds a 1920x1080 picture. With anti-aliasing, its targets take 136 MiB.
const (
	maxTileWidth  = 2048
	maxTilePixels = maxTileWidth * 1024
	// smoothQuality is that of an anti-aliased picture.
	smoothQuality = 2
)

// Image draws a scene of any size, a tile at a time, and reads it back. It replaces the last drawing.
func (r *Renderer) Image(scene *view.Scene) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, scene.Width, scene.Height))
	if err := r.DrawInto(picture, scene); err != nil {
		return nil, err
	}
	return picture, nil
}

// DrawInto is [Renderer.Image] for only the pixels of the scene that lie in part's bounds, so that a picture
// too large to hold can be drawn a band at a time.
func (r *Renderer) DrawInto(part *image.RGBA, scene *view.Scene) error {
	area := part.Rect.Intersect(image.Rect(0, 0, scene.Width, scene.Height))
	if area.Empty() {
		return nil
	}
	quality := 1.0
	if scene.Antialias {
		quality = smoothQuality
	}
	size := r.tileSize(area.Size())
	for y := area.Min.Y; y < area.Max.Y; y += size.Y {
		for x := area.Min.X; x < area.Max.X; x += size.X {
			tile := image.Rect(x, y, x+size.X, y+size.Y)
			if err := r.finish(r.newPass(scene, tile, quality)); err != nil {
				return err
			}
			r.readBack(part, tile, tile.Intersect(area))
		}
	}
	return r.Err()
}

// tileSize cuts an area into equal tiles, so that one canvas serves them all. The last may stick out a little.
func (r *Renderer) tileSize(area image.Point) image.Point {
	longest := r.device.maxSide / smoothQuality
	width := equalShare(area.X, min(longest, maxTileWidth))
	return image.Pt(width, equalShare(area.Y, min(longest, maxTilePixels/width)))
}

// equalShare returns the length of the fewest equal pieces, none over longest, that cover a length.
func equalShare(length, longest int) int {
	pieces := (length + longest - 1) / longest
	return (length + pieces - 1) / pieces
}

// finish makes every step of a picture.
func (r *Renderer) finish(p *pass) error {
	r.begin(p)
	for {
		if err := r.Err(); err != nil || !r.CanRefine() {
			return err
		}
		r.Refine()
	}
}

// readBack scales the last drawing to its tile, and copies the wanted part, which has the same top left corner.
func (r *Renderer) readBack(picture *image.RGBA, tile, wanted image.Rectangle) {
	r.output.resize(colorBytes, tile.Size())
	r.copyLatest(image.Rectangle{Max: tile.Size()}, true)
	first := &picture.Pix[picture.PixOffset(wanted.Min.X, wanted.Min.Y)]
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(picture.Stride/4))
	gl.ReadPixels(0, 0, int32(wanted.Dx()), int32(wanted.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(first))
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
}
