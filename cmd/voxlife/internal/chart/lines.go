package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines is a chart of one or more curves.
type Lines struct {
	Labels
	Curves []Curve
}

// A Curve is a line, and the samples that it sums up, which are drawn as faint dots.
type Curve struct {
	Name       string
	Line, Dots []Point
}

// inks are Okabe and Ito's colors, which stay apart for readers who are color-blind.
var inks = []color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
}

var dashes = [][]vg.Length{nil, {6, 3}, {2, 2}}

// DistinctCurves is how many curves get a color of their own. Further ones are dashed.
var DistinctCurves = len(inks)

func (l Lines) draw(canvas draw.Canvas) error {
	const mostInLegend, longestName = 21, 18
	p := newPlot(l.Labels)
	grid := plotter.NewGrid()
	grid.Vertical.Color = color.Gray{Y: 230}
	grid.Horizontal.Color = grid.Vertical.Color
	p.Add(grid)
	legend := plot.NewLegend()
	legend.Top, legend.Left = true, true
	legend.TextStyle.Font = sans(10)
	legend.ThumbnailWidth = 2 * margin
	legend.Padding = margin / 3
	legend.YOffs = -3 * margin
	for i, curve := range l.Curves {
		line, err := curve.addTo(p, i)
		if err != nil {
			return err
		}
		if i < mostInLegend {
			legend.Add(oneLine(curve.Name, longestName), line)
		}
	}
	p.Y.Min = min(p.Y.Min, 0)
	if len(l.Curves) > 1 {
		var key draw.Canvas
		canvas, key = splitKey(canvas)
		legend.Draw(key)
	}
	p.Draw(canvas)
	return nil
}

// addTo draws the curve of an index on a plot, and returns its line.
func (c Curve) addTo(p *plot.Plot, index int) (*plotter.Line, error) {
	const faint = 90
	line, err := plotter.NewLine(plotter.XYs(c.Line))
	if err != nil {
		return nil, err
	}
	ink := inks[index%len(inks)]
	line.Color, line.Width = ink, 1.5
	line.Dashes = dashes[index/len(inks)%len(dashes)]
	dots, err := plotter.NewScatter(plotter.XYs(c.Dots))
	if err != nil {
		return nil, err
	}
	ink.A = faint
	dots.GlyphStyle = draw.GlyphStyle{Color: ink, Radius: 2, Shape: draw.CircleGlyph{}}
	p.Add(dots, line)
	return line, nil
}
