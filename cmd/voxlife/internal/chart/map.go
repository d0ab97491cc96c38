package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// A Map shows a value over two others, by its color.
type Map struct {
	Labels
	// Measure names the value.
	Measure string
	// Xs and Ys rise. Values has a row for each of Ys, with NaN where nothing is known.
	Xs, Ys []float64
	Values [][]float64
}

// mapGrid is a [Map] as the plotter reads one.
type mapGrid struct {
	xs, ys []float64
	values [][]float64
}

func (g mapGrid) Dims() (columns, rows int) { return len(g.xs), len(g.ys) }
func (g mapGrid) X(column int) float64      { return g.xs[column] }
func (g mapGrid) Y(row int) float64         { return g.ys[row] }
func (g mapGrid) Z(column, row int) float64 { return g.values[row][column] }

type shadeList []color.Color

func (s shadeList) Colors() []color.Color { return s }

func (m Map) draw(canvas draw.Canvas) error {
	const shades = 128
	// The last of these shades are too near white, which is what the page shows where nothing is known.
	colors := shadeList(moreland.ExtendedBlackBody().Palette(shades * 8 / 7).Colors()[:shades])
	cells := plotter.NewHeatMap(mapGrid{m.Xs, m.Ys, m.Values}, colors)
	if math.IsInf(cells.Min, 0) { // nothing is known yet
		cells.Min = 0
	}
	if cells.Max <= cells.Min {
		cells.Max = cells.Min + 1
	}
	canvas, key := splitKey(canvas)
	p := newPlot(m.Labels)
	p.Add(cells)
	p.Draw(canvas)

	// The scale is a map too, of one column.
	ramp := mapGrid{xs: []float64{0}}
	for shade := range shades {
		value := cells.Min + (cells.Max-cells.Min)*float64(shade)/(shades-1)
		ramp.ys = append(ramp.ys, value)
		ramp.values = append(ramp.values, []float64{value})
	}
	scale := newPlot(Labels{Y: m.Measure})
	scale.HideX()
	bar := plotter.NewHeatMap(ramp, colors)
	bar.Rasterized = true
	scale.Add(bar)
	scale.Draw(draw.Crop(key, 0, -margin, 4*margin, -3*margin))
	return nil
}
