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
	if scene.Antialias && !scene.IsPhoto() { // whose paths are spread over each pixel
		quality = smoothQuality
	}
	size := r.tileSize(area.Size(), apronOf(scene))
	for y := area.Min.Y; y < area.Max.Y; y += size.Y {
		for x := area.Min.X; x < area.Max.X; x += size.X {
			tile := image.Rect(x, y, x+size.X, y+size.Y)
			if err := r.drawTile(part, scene, tile, quality); err != nil {
				return err
			}
		}
	}
	return r.Err()
}

// drawTile draws a tile, with the apron around it that its filters need, and copies into part what lies there.
func (r *Renderer) drawTile(part *image.RGBA, scene *view.Scene, tile image.Rectangle, quality float64) error {
	whole := image.Rect(0, 0, scene.Width, scene.Height)
	wanted := tile.Intersect(part.Rect).Intersect(whole)
	apron := apronOf(scene)
	if apron > 0 {
		tile = wanted.Inset(-apron).Intersect(whole)
	}
	p := r.newPass(scene, tile, quality)
	p.isStill = true
	if err := r.finish(p, pixelsIn(wanted)/pixelsIn(whole)); err != nil {
		return err
	}
	r.readBack(part, tile, wanted)
	return nil
}

func pixelsIn(area image.Rectangle) float64 { return float64(area.Dx()) * float64(area.Dy()) }

// Latest reads back the last drawing as it stands, or returns nil if there is none.
// After [Renderer.Image] or [Renderer.DrawInto], that is only their last tile.
func (r *Renderer) Latest() *image.RGBA {
	if r.last == nil {
		return nil
	}
	tile := r.last.pass.tile
	picture := image.NewRGBA(tile)
	r.readBack(picture, tile, tile)
	return picture
}

// tileSize cuts an area into equal tiles, so that one canvas serves them all. The last may stick out a little.
func (r *Renderer) tileSize(area image.Point, apron int) image.Point {
	longest := r.device.maxSide/smoothQuality - 2*apron
	width := equalShare(area.X, min(longest, maxTileWidth))
	return image.Pt(width, equalShare(area.Y, min(longest, maxTilePixels/width)))
}

// equalShare returns the length of the fewest equal pieces, none over longest, that cover a length.
func equalShare(length, longest int) int {
	pieces := (length + longest - 1) / longest
	return (length + pieces - 1) / pieces
}

// finish makes every step of a tile that is some share of its picture.
func (r *Renderer) finish(p *pass, share float64) error {
	r.begin(p)
	reported := 0.0
	for {
		err := r.Err()
		if err == nil && r.Watch != nil {
			err = r.Watch(share * (r.Refined() - reported))
			reported = r.Refined()
		}
		if err != nil || !r.CanRefine() {
			return err
		}
		r.Refine()
	}
}

// readBack scales the last drawing to its tile, and copies the wanted part of that.
func (r *Renderer) readBack(picture *image.RGBA, tile, wanted image.Rectangle) {
	r.output.resize(colorBytes, tile.Size())
	r.copyLatest(image.Rectangle{Max: tile.Size()}, true)
	first := &picture.Pix[picture.PixOffset(wanted.Min.X, wanted.Min.Y)]
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(picture.Stride/4))
	corner := wanted.Min.Sub(tile.Min)
	gl.ReadPixels(int32(corner.X), int32(corner.Y), int32(wanted.Dx()), int32(wanted.Dy()),
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(first))
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
}
