package chart

import (
	"encoding/xml"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryChartIsAWholeFileAndKeepsTextAsText(t *testing.T) {
	labels := Labels{Title: "</text><script>\x01&", X: "x", Y: "y"}
	unknown := []float64{math.NaN()}
	flat := Curve{Name: "<b>", Line: []Point{{X: 1, Y: 0}}}
	for name, chart := range map[string]Chart{
		"no curve":  Lines{Labels: labels},
		"one point": Lines{Labels: labels, Curves: slices.Repeat([]Curve{flat}, 40)},
		"unknown":   Map{Labels: labels, Xs: []float64{1}, Ys: []float64{1, 2}, Values: [][]float64{unknown, unknown}},
		"even":      Map{Labels: labels, Xs: []float64{1, 5}, Ys: []float64{1}, Values: [][]float64{{3, 3}}},
	} {
		path := filepath.Join(t.TempDir(), "plot")
		for _, ending := range []string{".svg", ".PNG"} {
			if err := Write(path+ending, chart); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		text, _ := os.ReadFile(path + ".svg")
		if err := xml.Unmarshal(text, &svg); err != nil || !slices.Contains(svg.Texts, "</text><script> &") {
			t.Errorf("%s has the texts %q, with the error %v", name, svg.Texts, err)
		}
		picture, _ := os.ReadFile(path + ".PNG")
		if _, err := png.Decode(strings.NewReader(string(picture))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, ends := range map[string][2]float64{
		"0.4 0.42 0.44 0.46 0.48 0.5 0.52 0.54 0.56 0.58 0.6": {0.4, 0.6},
		"-1 -0.5 0 0.5 1 1.5":              {-1.2, 1.7},
		"0 500000 1000000 1500000 2000000": {0, 2.2e6},
	} {
		var labels []string
		for _, tick := range roundTicks(ends[0], ends[1]) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALongRecordingKeepsItsShapeInFewPoints(t *testing.T) {
	r := NewRecording(Labels{}, []string{"line"})
	for x := range 100_000 {
		r.Add(float64(x), []float64{float64(3 * x)})
	}
	line := r.Lines().Curves[0].Line
	isOffTheLine := func(p Point) bool { return p.Y != 3*p.X }
	spansAll := line[0].X < 100 && line[len(line)-1].X > 99_900
	if len(line) > mostPoints || len(line) < mostPoints/2 || !spansAll || slices.ContainsFunc(line, isOffTheLine) {
		t.Errorf("it has %d points, from %v to %v", len(line), line[0], line[len(line)-1])
	}
}
