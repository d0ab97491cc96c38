package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// A Style is the shape that a volume's cells take.
type Style string

// The styles.
const (
	Cubes  Style = "cubes"
	Balls  Style = "balls"
	Smooth Style = "smooth" // one surface around them all
	Cloud  Style = "cloud"  // a gas that glows, and hides what is behind it
)

// Styles lists every [Style].
func Styles() []Style { return []Style{Cubes, Balls, Smooth, Cloud} }

// maxLiveStates is the most that a rule can have.
const maxLiveStates = math.MaxUint8

// OpacityOf returns the opacity of a live state.
func (v *View) OpacityOf(state uint8) float64 {
	if len(v.Opacity) == 0 || state == 0 {
		return 1
	}
	return v.Opacity[min(int(state), len(v.Opacity))-1]
}

// IsTranslucent reports whether any state is less than opaque.
func (v *View) IsTranslucent() bool {
	return slices.ContainsFunc(v.Opacity, func(opacity float64) bool { return opacity < 1 })
}

// IsPlain reports whether a volume is drawn as opaque cubes that touch, seen from outside by the sun and the sky.
// That is the quickest kind of picture, and the one that takes the least memory.
func (v *View) IsPlain() bool {
	areCubes := cmp.Or(v.Style, Cubes) == Cubes && v.Gap == 0
	isPlainlyLit := v.Glow == (space.StateSet{}) && !v.Flies() && v.Photo.Samples == 0
	return areCubes && isPlainlyLit && !v.IsTranslucent()
}

// readPalette drops any exact colors, which would hide it. Those of the same table are read after it.
func (v *View) readPalette(items []string) error {
	v.Colors = nil
	return v.Palette.read(items)
}

func (v *View) readColors(items []string) error {
	if len(items) > maxLiveStates {
		return fmt.Errorf("has %d colors, and a rule has at most %d live states", len(items), maxLiveStates)
	}
	colors, err := readColors(items)
	v.Colors = colors
	return err
}

func (v *View) spellColors(int) settings.Value {
	var list settings.List
	for _, color := range v.Colors {
		list = append(list, settings.Text(color.hex()))
	}
	return list
}

func (v *View) readOpacity(items []string) error {
	if len(items) == 0 || len(items) > maxLiveStates {
		return fmt.Errorf("must be a number from 0 to 1, or a list of up to %d, one for each state", maxLiveStates)
	}
	v.Opacity = nil
	for _, item := range items {
		opacity, err := strconv.ParseFloat(item, 64)
		inRange := opacity >= 0 && opacity <= 1
		if err != nil || !inRange {
			return fmt.Errorf("must be a number from 0 to 1, not %q", item)
		}
		v.Opacity = append(v.Opacity, opacity)
	}
	return nil
}

func (v *View) spellOpacity(int) settings.Value {
	if !v.IsTranslucent() {
		return nil
	}
	var list settings.List
	for _, opacity := range v.Opacity {
		list = append(list, rounded(opacity))
	}
	if len(list) == 1 {
		return list[0]
	}
	return list
}

func statesKey(name string, states *space.StateSet, help string) binding {
	read := func(items []string) error { return readStates(states, items) }
	return listKey(name, read, func(int) settings.Value { return spellStates(*states) }, help)
}

// readStates reads states and ranges of them, such as 4-9.
func readStates(states *space.StateSet, items []string) error {
	*states = space.StateSet{}
	if len(items) == 1 && strings.EqualFold(items[0], "none") {
		return nil
	}
	for _, item := range items {
		first, last, isRange := strings.Cut(item, "-")
		if !isRange {
			last = first
		}
		low, lowErr := strconv.ParseUint(first, 10, 8)
		high, highErr := strconv.ParseUint(last, 10, 8)
		if lowErr != nil || highErr != nil || low < 1 || high < low {
			return fmt.Errorf("%q is not a live state from 1 to %d, or a range such as 4-9", item, maxLiveStates)
		}
		for state := low; state <= high; state++ {
			states.Set(uint8(state), true)
		}
	}
	return nil
}

// spellStates writes three or more in a row as a range.
func spellStates(states space.StateSet) settings.List {
	var list settings.List
	for first := 1; first <= maxLiveStates; first++ {
		if !states.Has(uint8(first)) {
			continue
		}
		last := first
		for last < maxLiveStates && states.Has(uint8(last+1)) {
			last++
		}
		if last-first < 2 {
			list = append(list, settings.Int(first))
			continue
		}
		list = append(list, settings.Text(fmt.Sprintf("%d-%d", first, last)))
		first = last
	}
	return list
}
