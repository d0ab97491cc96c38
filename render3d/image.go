//go:build cgo

package render3d

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/view"
)

// The largest piece that is drawn at once holds a 1920x1080 picture. With anti-aliasing, its targets take 77 MiB.
const (
	maxTileWidth  = 2048
	maxTileHeight = 1088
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
	quality := 1.0
	if scene.Antialias {
		quality = 2
	}
	area := part.Rect.Intersect(image.Rect(0, 0, scene.Width, scene.Height))
	width, height := min(maxTileWidth, r.maxSide/2), min(maxTileHeight, r.maxSide/2)
	for y := area.Min.Y; y < area.Max.Y; y += height {
		for x := area.Min.X; x < area.Max.X; x += width {
			tile := image.Rect(x, y, x+width, y+height).Intersect(area)
			r.drawTile(scene, tile, quality)
			r.readTile(part, tile)
			if err := r.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// readTile scales the last drawing to a tile of a picture.
func (r *Renderer) readTile(picture *image.RGBA, tile image.Rectangle) {
	r.output.bind(tile.Size())
	r.copyLatest(image.Rectangle{Max: tile.Size()}, true)
	first := &picture.Pix[picture.PixOffset(tile.Min.X, tile.Min.Y)]
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(picture.Stride/4))
	gl.ReadPixels(0, 0, int32(tile.Dx()), int32(tile.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(first))
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
}
