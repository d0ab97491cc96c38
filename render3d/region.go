//go:build cgo

package render3d

import (
	"image"
	"math"
)

// A region is a rectangle in the pixels of the whole picture, with y down. The zero region is empty.
type region struct{ left, top, right, bottom float64 }

func regionOf(r image.Rectangle) region {
	return region{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

func (r region) empty() bool { return r.left >= r.right || r.top >= r.bottom }

func (r region) width() float64 { return r.right - r.left }

func (r region) height() float64 { return r.bottom - r.top }

// toWholePixels grows a region to corners that the driver need not round, so that no sample's place depends on it.
func (r region) toWholePixels() region {
	return region{math.Floor(r.left), math.Floor(r.top), math.Ceil(r.right), math.Ceil(r.bottom)}
}

func (r region) intersect(s region) region {
	return region{max(r.left, s.left), max(r.top, s.top), min(r.right, s.right), min(r.bottom, s.bottom)}
}

func (r region) union(s region) region {
	switch {
	case r.empty():
		return s
	case s.empty():
		return r
	}
	return region{min(r.left, s.left), min(r.top, s.top), max(r.right, s.right), max(r.bottom, s.bottom)}
}
