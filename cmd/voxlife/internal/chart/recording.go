package chart

import "slices"

// mostPoints is more than a chart has pixels across. It is even.
const mostPoints = 2048

// A Recording gathers curves a sample at a time, in a fixed memory.
// In a long one, each point is the mean of several samples in a row.
type Recording struct {
	labels Labels
	names  []string
	// Each point but the last is of perPoint samples.
	points   []sampleSum
	perPoint float64
}

type sampleSum struct {
	count, x float64
	ys       []float64
}

func (s *sampleSum) add(other sampleSum) {
	s.count += other.count
	s.x += other.x
	for i, y := range other.ys {
		s.ys[i] += y
	}
}

// NewRecording starts one with a curve for each name.
func NewRecording(labels Labels, names []string) *Recording {
	return &Recording{labels: labels, names: names, perPoint: 1}
}

// Add takes a value for each curve.
func (r *Recording) Add(x float64, ys []float64) {
	sample := sampleSum{count: 1, x: x, ys: slices.Clone(ys)}
	if last := len(r.points) - 1; last >= 0 && r.points[last].count < r.perPoint {
		r.points[last].add(sample)
		return
	}
	if len(r.points) == mostPoints {
		for i := range mostPoints / 2 {
			r.points[i] = r.points[2*i]
			r.points[i].add(r.points[2*i+1])
		}
		r.points = r.points[:mostPoints/2]
		r.perPoint *= 2
	}
	r.points = append(r.points, sample)
}

// Lines returns the chart so far.
func (r *Recording) Lines() Lines {
	lines := Lines{Labels: r.labels}
	for i, name := range r.names {
		curve := Curve{Name: name}
		for _, p := range r.points {
			curve.Line = append(curve.Line, Point{X: p.x / p.count, Y: p.ys[i] / p.count})
		}
		if len(curve.Line) == 1 { // which no line would show
			curve.Dots = curve.Line
		}
		lines.Curves = append(lines.Curves, curve)
	}
	return lines
}
