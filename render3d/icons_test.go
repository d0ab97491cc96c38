//go:build cgo

package render3d

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func TestIconsAreDrawnOnlyWhenZoomedIn(t *testing.T) {
	r := openRenderer(t)
	const side = 7
	// The icon of state 1 covers the upper left of a cell. That of state 2, which must not show, is full.
	mask, picture := image.NewGray(image.Rect(0, 0, side, 2*side)), image.NewRGBA(image.Rect(0, 0, side, side))
	red := color.RGBA{255, 0, 0, 255}
	draw.Draw(mask, image.Rect(0, 0, 3, 3), image.White, image.Point{}, draw.Src)
	draw.Draw(mask, image.Rect(0, side, side, 2*side), image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, 3, 3), image.NewUniform(red), image.Point{}, draw.Src)
	const blue = view.Color(0x0000ff)
	own, background := opaque(blue.RGB()), opaque(view.Dark.RGB())

	for name, c := range map[string]struct {
		set                   image.Image
		span                  float64
		isOn                  bool
		upperLeft, lowerRight color.RGBA
	}{
		"a mask":     {mask, 2, true, own, background},
		"a picture":  {picture, 2, true, red, background},
		"turned off": {picture, 2, false, own, own},
		"far away":   {picture, 24, true, own, own},
	} {
		scene := sceneOf(worldOf("Life", "infxinf", space.Box{}), func(s *view.Scene) {
			s.IconSet, s.Icons, s.Span = c.set, c.isOn, c.span
			s.Colors = []view.Color{blue}
		})
		drawn := must(r.Image(scene))
		upperLeft, lowerRight := at(drawn, scene, 0.2, 0.2, 0), at(drawn, scene, 0.8, 0.8, 0)
		if !near(upperLeft, c.upperLeft, 2) || !near(lowerRight, c.lowerRight, 2) {
			t.Errorf("%s: the corners are %v and %v", name, upperLeft, lowerRight)
		}
	}
}
