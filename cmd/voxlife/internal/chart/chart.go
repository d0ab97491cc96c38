// Package chart draws the plots of sweeps and of logs, as PNG or SVG.
package chart

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

const (
	width, height = 8 * vg.Inch, 5 * vg.Inch
	dotsPerInch   = 160
	margin        = 10 // points
	// keyWidth is the room on the right for a legend, or for the scale of a map.
	keyWidth = 1.4 * vg.Inch
)

// A Chart is a plot that can be written.
type Chart interface {
	draw(canvas draw.Canvas) error
}

// Labels are the words around a chart.
type Labels struct{ Title, X, Y string }

// A Point is a place on a chart.
type Point = plotter.XY

// CheckName says why no chart can be written to a file of that name, or is nil.
func CheckName(path string) error {
	if extension := output.Extension(path); extension != ".png" && extension != ".svg" {
		return fmt.Errorf("%s: a plot is a .png or an .svg file", path)
	}
	return nil
}

// Write draws a chart in the format that path asks for.
func Write(path string, chart Chart) error {
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if output.Extension(path) == ".png" {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
	}
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	if err := chart.draw(draw.Crop(whole, margin, -margin, margin, -margin)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return output.Write(path, func(w io.Writer) error {
		_, err := canvas.WriteTo(w)
		return err
	})
}

func sans(points font.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: points}
}

func newPlot(labels Labels) *plot.Plot {
	const longestTitle, longestLabel = 80, 50
	p := plot.New()
	p.Title.Text = oneLine(labels.Title, longestTitle)
	p.Title.TextStyle.Font = sans(13)
	p.Title.Padding = margin
	p.X.Label.Text = oneLine(labels.X, longestLabel)
	p.Y.Label.Text = oneLine(labels.Y, longestLabel)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = sans(12)
		axis.Label.Padding = margin / 2
		axis.Tick.Label.Font = sans(10)
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
	}
	return p
}

// roundTicks puts up to ten marks on an axis, at multiples of 1, 2 or 5. The plotter's own may be at 0.42 and 0.51.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	const mostTicks = 10
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / mostTicks))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= mostTicks {
			step *= factor
			break
		}
	}
	const rounding = 1e-9
	first := math.Ceil(low/step - rounding)
	for i := range mostTicks + 1 {
		if value := (first + float64(i)) * step; value <= high+rounding*step {
			ticks = append(ticks, plot.Tick{Value: min(max(value, low), high), Label: fmt.Sprintf("%.9g", value)})
		}
	}
	return ticks
}

// oneLine makes any text fit for a label of at most so many letters. SVG has no way to hold a control character.
func oneLine(text string, longest int) string {
	letters := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
	if len(letters) > longest {
		letters = append(letters[:longest-1], '…')
	}
	return string(letters)
}

// splitKey returns a canvas without the room for its key, and that room.
func splitKey(canvas draw.Canvas) (rest, key draw.Canvas) {
	restWidth := canvas.Size().X - keyWidth
	return draw.Crop(canvas, 0, -keyWidth, 0, 0), draw.Crop(canvas, restWidth+margin, 0, 0, 0)
}
