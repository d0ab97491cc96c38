package rules

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/rules/internal/convolve"
	"github.com/voxlife/voxlife/rules/settings"
)

// ringsShape is Lenia's kernel: rings of equal width around the cell, each of which rises to its peak and falls again.
//
// Saved worlds rely on the weights, so they have the same bits on every platform, and never change.
// Each product is converted, which keeps Go from fusing it with a sum.
const ringsShape Shape = "rings"

// rings says how the weights of that shape go with the distance.
type rings struct {
	peaks []float64
	core  *curve
}

const (
	mostPeaks = 16
	// usualRingsRadius is Orbium's.
	usualRingsRadius = 13
)

// A curve is a bump of height 1. Lenia's files number the curves of a list from 1.
type curve struct {
	name string
	at   func(x float64) float64
}

// cores are the ways in which a ring may rise and fall, from its inner edge at 0 to its outer one at 1.
var cores = []*curve{
	{"polynomial", func(q float64) float64 { return fourthPower(4 * q * (1 - q)) }},
	{"exponential", func(q float64) float64 { return graph.Exponential(4 - 1/float64(q*(1-q))) }},
	{"step", func(q float64) float64 { return oneIf(q >= 0.25 && q <= 0.75) }},
	{"staircase", func(q float64) float64 { return (oneIf(q >= 0.25) + 1) / 2 * oneIf(q <= 0.75) }},
}

func fourthPower(x float64) float64 {
	square := float64(x * x)
	return float64(square * square)
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func curveNames(curves []*curve) []string {
	names := make([]string, len(curves))
	for i, c := range curves {
		names[i] = c.name
	}
	return names
}

// readCurve reads the name of one. The first is the default.
func readCurve(keys *settings.Table, key string, curves []*curve) *curve {
	names := curveNames(curves)
	return curves[slices.Index(names, keys.Word(key, names[0], names...))]
}

// at returns the height at a distance, which is 1 at the radius.
func (r *rings) at(distance float64) float64 {
	isWithin := distance >= 0 && distance < 1 // false for NaN
	if !isWithin {
		return 0
	}
	ring, across := math.Modf(float64(distance * float64(len(r.peaks))))
	return float64(r.peaks[int(ring)] * r.core.at(across))
}

// newRings returns the neighborhood whose whole weights are as near to the rings' heights as its limits allow.
func newRings(r *rings, dims, radius int) (*Neighborhood, error) {
	heightAt := func(offset Offset) float64 {
		squares := 0
		for _, c := range offset {
			squares += c * c
		}
		return r.at(math.Sqrt(float64(squares)) / float64(radius))
	}
	var total, highest, cells float64
	for offset := range offsetsWithin(dims, radius) {
		height := heightAt(offset)
		total += height
		highest = max(highest, height)
		cells += oneIf(height > 0)
	}
	const faintest = 1e-9
	if highest < faintest {
		return nil, errors.New("no cell has any weight; raise a peak or the radius")
	}
	scale := min(convolve.MaxWeight/highest, (maxTotal-cells)/total) // rounding adds less than 1 to each weight
	n := &Neighborhood{shape: ringsShape, dims: dims, radius: radius, rings: r}
	for offset := range offsetsWithin(dims, radius) {
		weight := int(math.Round(heightAt(offset) * scale))
		if weight > 0 {
			n.add(Neighbor{offset, weight})
		}
	}
	return n, nil
}

// readRings reads the keys radius, peaks and core. It returns nil after a fault.
func readRings(keys *settings.Table, dims int) *Neighborhood {
	most := int64(MaxRadius(dims))
	radius := keys.Int("radius", min(usualRingsRadius, most), 2, most)
	r := &rings{peaks: readPeaks(keys), core: readCurve(keys, "core", cores)}
	if keys.Failed() {
		return nil
	}
	n, err := newRings(r, dims, int(radius))
	if err != nil {
		keys.Fail("peaks", "%v", err)
	}
	return n
}

// readPeaks takes a list, one number, or a text such as "1,5/12".
func readPeaks(keys *settings.Table) []float64 {
	var words []string
	switch value := keys.Get("peaks").(type) {
	case nil:
		return []float64{1}
	case settings.List:
		for _, peak := range value {
			words = append(words, peak.TOML())
		}
	default:
		words = strings.Split(value.TOML(), ",")
	}
	if len(words) == 0 || len(words) > mostPeaks {
		keys.Fail("peaks", "must list 1 to %d peaks, not %d", mostPeaks, len(words))
		return nil
	}
	peaks := make([]float64, len(words))
	for i, word := range words {
		word = strings.Trim(word, `" `)
		peaks[i] = parseFraction(word)
		inRange := peaks[i] >= 0 && peaks[i] <= 1
		if !inRange {
			keys.Fail("peaks", `each peak is a number from 0 to 1, such as 0.5 or "5/12", not %s`,
				settings.Brief(settings.Text(word)))
		}
	}
	return peaks
}

// parseFraction reads "0.5" or "5/12". What is neither gives NaN.
func parseFraction(text string) float64 {
	above, below, isFraction := strings.Cut(text, "/")
	if !isFraction {
		below = "1"
	}
	numerator, aboveErr := strconv.ParseFloat(strings.TrimSpace(above), 64)
	denominator, belowErr := strconv.ParseFloat(strings.TrimSpace(below), 64)
	if aboveErr != nil || belowErr != nil {
		return math.NaN()
	}
	return numerator/denominator + 0 // adding 0 takes the sign off a zero
}

// spellPeak writes a peak in twelfths, as Lenia's creatures have them, if a decimal would be long.
func spellPeak(peak float64) string {
	const shortDecimal, twelfths = len("0.125"), 12
	decimal := strconv.FormatFloat(peak, 'f', -1, 64)
	for below := 1.0; below <= twelfths && len(decimal) > shortDecimal; below++ {
		above := math.Round(peak * below)
		if above/below == peak {
			return fmt.Sprintf("%v/%v", above, below)
		}
	}
	return decimal
}

func (r *rings) spellPeaks(separator string) string {
	words := make([]string, len(r.peaks))
	for i, peak := range r.peaks {
		words[i] = spellPeak(peak)
	}
	return strings.Join(words, separator)
}

func peaksValue(peaks []float64) settings.List {
	var list settings.List
	for _, peak := range peaks {
		word := spellPeak(peak)
		if strings.Contains(word, "/") {
			list = append(list, settings.Text(word))
		} else {
			list = append(list, settings.Float(peak))
		}
	}
	return list
}

func (r *rings) describe(radius int) string {
	which := "one " + r.core.name + " ring"
	if len(r.peaks) > 1 {
		which = fmt.Sprintf("%d %s rings, whose peaks from the inside are %s",
			len(r.peaks), r.core.name, r.spellPeaks(", "))
	}
	return fmt.Sprintf("A cell's neighbors are the cells nearer than %d, weighed by %s.", radius, which)
}
