// Package census names objects, splits settled worlds into them, searches soups for them, and scores rules.
//
// Work on a world keeps within that world's memory limit, and a search or a score within its [Budget].
// A limit never changes a result: what does not fit is an error that wraps [space.ErrTooLarge].
package census

import (
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// A Kind is what a pattern does in the end.
type Kind string

// The kinds.
const (
	StillLife  Kind = "still-life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Dies       Kind = "dies"
	Unsettled  Kind = "unsettled"
)

// An Object is what a pattern turns out to be.
type Object struct {
	Kind Kind `json:"kind"`
	// Period is 0, and Code "", for a pattern that dies or does not settle.
	Period int64 `json:"period"`
	// Displacement is how far it moves along each axis in a period.
	Displacement  []int64 `json:"displacement"`
	Speed         string  `json:"speed"`
	MinPopulation int     `json:"min_population"`
	MaxPopulation int     `json:"max_population"`
	// Code is the same for every phase, position, rotation and reflection that the rule allows. It stands for
	// the object in open space, so it is "" for one that repeats only with the help of its world's edges.
	Code string `json:"code"`
	// Name is its key in the library, or "".
	Name string `json:"name"`
}

// unsettled returns the object of so many cells that do not repeat.
func unsettled(dims, population int) Object {
	return Object{
		Kind:          Unsettled,
		Displacement:  make([]int64, dims),
		MinPopulation: population,
		MaxPopulation: population,
	}
}

// String says the object in one line.
func (o Object) String() string {
	text := string(o.Kind)
	switch o.Kind {
	case Dies, Unsettled:
		return text
	case Oscillator:
		text += fmt.Sprint(" of period ", o.Period)
	case Spaceship:
		text += fmt.Sprintf(" of period %d, speed %s", o.Period, o.Speed)
	}
	if o.Name != "" {
		text = o.Name + ": " + text
	}
	if o.MinPopulation == o.MaxPopulation {
		text += fmt.Sprintf(", %d cells", o.MinPopulation)
	} else {
		text += fmt.Sprintf(", %d to %d cells", o.MinPopulation, o.MaxPopulation)
	}
	if o.Code == "" {
		text += ", held by the world's edges"
	}
	return text
}

// speed spells a velocity as Life's users do: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6.
func speed(move space.Point, period int64) string {
	var distances []int64
	for _, d := range move {
		if d != 0 {
			distances = append(distances, max(d, -d))
		}
	}
	slices.Sort(distances)
	slices.Reverse(distances)
	if distances[0] != distances[len(distances)-1] {
		copy(move[:], distances)
		return fmt.Sprintf("(%s)c/%d", move.Join(len(distances), ","), period)
	}
	common := distances[0]
	for rest := period; rest != 0; {
		common, rest = rest, common%rest
	}
	text := "c"
	if distances[0] > common {
		text = fmt.Sprint(distances[0]/common, text)
	}
	if period > common {
		text += fmt.Sprint("/", period/common)
	}
	if len(distances) == 1 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}
