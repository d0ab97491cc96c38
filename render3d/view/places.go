package view

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// This file reads and spells the keys that name places in a world.

func (c *Camera) readCenter(items []string) error {
	if len(items) > space.MaxDims {
		return fmt.Errorf("has %d numbers, and a world has at most %d axes", len(items), space.MaxDims)
	}
	c.Center = space.Point{}
	c.Fraction = [space.MaxDims]float64{}
	c.Aimed = true
	for axis, item := range items {
		whole, fraction, ok := parseCoordinate(item)
		if !ok {
			return fmt.Errorf("must be a number for each axis, such as [0, 0, 0]; %q is not one", item)
		}
		c.Center[axis] = whole
		c.Move(axis, fraction)
	}
	return nil
}

var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)

// parseCoordinate reads a number as a whole part and a fraction of the same sign,
// since one float would lose the place of a far pattern.
func parseCoordinate(text string) (whole int64, fraction float64, ok bool) {
	if !decimal.MatchString(text) {
		return 0, 0, false
	}
	exact, isNumber := new(big.Rat).SetString(text)
	if !isNumber {
		return 0, 0, false
	}
	truncated := new(big.Int).Quo(exact.Num(), exact.Denom())
	if !truncated.IsInt64() || !isCoordinate(truncated.Int64()) {
		return 0, 0, false
	}
	fraction, _ = exact.Sub(exact, new(big.Rat).SetInt(truncated)).Float64()
	return truncated.Int64(), fraction, true
}

func isCoordinate(n int64) bool { return n >= -space.MaxCoordinate && n <= space.MaxCoordinate }

// spellCenter returns nil while the center is open.
func (c *Camera) spellCenter(dims int) settings.Value {
	if !c.Aimed {
		return nil
	}
	var items []string
	for axis := range dims {
		items = append(items, spellCoordinate(c.Center[axis], c.Fraction[axis]))
	}
	return settings.Text(strings.Join(items, ", "))
}

// spellCoordinate writes the sum of a whole number and a fraction from 0 up to 1, with three decimals.
func spellCoordinate(whole int64, fraction float64) string {
	thousandths := min(999, int(math.Round(fraction*1000)))
	if whole < 0 && thousandths > 0 { // -3 and 0.25 are -2.750
		return fmt.Sprintf("-%d.%03d", -whole-1, 1000-thousandths)
	}
	return fmt.Sprintf("%d.%03d", whole, thousandths)
}

func (v *View) readAxes(items []string) error {
	var axes []int
	for _, letter := range strings.ToLower(strings.Join(items, "")) {
		axes = append(axes, strings.IndexRune(space.AxisNames, letter))
	}
	slices.Sort(axes)
	axes = slices.Compact(axes)
	hasUnknownLetter := slices.Contains(axes, -1)
	if len(axes) != len(v.Axes) || hasUnknownLetter {
		return fmt.Errorf("must be three different letters of %s", space.AxisNames)
	}
	v.Axes = [3]int(axes)
	return nil
}

func (v *View) spellAxes(int) settings.Value {
	var letters []byte
	for _, axis := range v.Axes {
		letters = append(letters, space.AxisNames[axis])
	}
	return settings.Text(letters)
}

// In a list of slices, "z=0" is a cut, and "z@0" a position with no cut.
const (
	cutMark      = "="
	positionMark = "@"
)

// readSlices takes the axis that is named last for the view's Plane.
func (v *View) readSlices(items []string) error {
	v.Slices = [space.MaxDims]Slice{}
	for _, item := range items {
		axis, slice, ok := parseSlice(item)
		if !ok {
			return fmt.Errorf("%q is not an axis and a position, such as z=0", item)
		}
		v.Slices[axis] = slice
		v.Plane = axis
	}
	return nil
}

func parseSlice(text string) (axis int, slice Slice, ok bool) {
	letter, position, isCut := strings.Cut(text, cutMark)
	if !isCut {
		letter, position, _ = strings.Cut(text, positionMark)
	}
	axis = strings.Index(space.AxisNames, strings.ToLower(letter))
	isAxis := len(letter) == 1 && axis >= 0
	at, err := strconv.ParseInt(position, 10, 64)
	return axis, Slice{Cut: isCut, At: at}, isAxis && err == nil && isCoordinate(at)
}

func (v *View) spellSlices(int) settings.Value {
	var items []string
	for i := range v.Slices {
		axis := (v.Plane + 1 + i) % space.MaxDims // Plane comes last
		slice := v.Slices[axis]
		// Unless it is named, Plane would be read back as the default, or as the last of the other slices.
		mustNamePlane := axis == v.Plane && (axis != defaultPlane || items != nil)
		if slice == (Slice{}) && !mustNamePlane {
			continue
		}
		mark := positionMark
		if slice.Cut {
			mark = cutMark
		}
		items = append(items, fmt.Sprintf("%c%s%d", space.AxisNames[axis], mark, slice.At))
	}
	return settings.Text(strings.Join(items, ","))
}
