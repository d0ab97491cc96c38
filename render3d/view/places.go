package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// This file reads and spells the keys that name places in a world.

// readCenter splits each number at its point itself, since a float would lose the place of a far pattern.
func (c *Camera) readCenter(items []string) error {
	c.Center = space.Point{}
	c.Fraction = [space.MaxDims]float64{}
	c.Aimed = true
	for axis, item := range items {
		whole, digits, _ := strings.Cut(item, ".")
		n, wholeErr := strconv.ParseInt(whole, 10, 64)
		fraction, fractionErr := strconv.ParseFloat("0."+digits+"0", 64)
		isNumber := wholeErr == nil && fractionErr == nil && fraction <= 1
		if !isNumber || axis >= space.MaxDims || max(n, -n) > space.MaxCoordinate {
			return fmt.Errorf("must be a number for each axis, such as [0, 0, 0]; %q is not one", item)
		}
		if strings.HasPrefix(whole, "-") {
			fraction = -fraction
		}
		c.Center[axis] = n
		c.Move(axis, fraction)
	}
	return nil
}

// spellCenter returns nil while the center is open.
func (c *Camera) spellCenter(dims int) settings.Value {
	if !c.Aimed {
		return nil
	}
	var items []string
	for axis := range dims {
		sign, whole, thousandths := "", c.Center[axis], min(999, int(math.Round(c.Fraction[axis]*1000)))
		if whole < 0 && thousandths > 0 {
			sign, whole, thousandths = "-", -whole-1, 1000-thousandths
		}
		items = append(items, fmt.Sprintf("%s%d.%03d", sign, whole, thousandths))
	}
	return settings.Text(strings.Join(items, ", "))
}

func (v *View) readAxes(items []string) error {
	var axes []int
	for _, letter := range strings.ToLower(strings.Join(items, "")) {
		axes = append(axes, strings.IndexRune(space.AxisNames, letter))
	}
	if slices.Sort(axes); len(slices.Compact(axes)) != 3 || axes[0] < 0 {
		return fmt.Errorf("must be three different letters of %s", space.AxisNames)
	}
	v.Axes = [3]int(axes)
	return nil
}

// readSlices reads "z=0" as a cut, and "z@0" as a position with no cut.
func (v *View) readSlices(items []string) error {
	v.Slices = [space.MaxDims]Slice{}
	for _, item := range items {
		axis := strings.Index(space.AxisNames, strings.ToLower(item[:1]))
		at, err := strconv.ParseInt(item[min(2, len(item)):], 10, 64)
		if axis < 0 || err != nil || item[1] != '=' && item[1] != '@' || max(at, -at) > space.MaxCoordinate {
			return fmt.Errorf("%q is not an axis and a position, such as z=0", item)
		}
		v.Slices[axis], v.Plane = Slice{item[1] == '=', at}, axis
	}
	return nil
}

func (v *View) spellSlices(int) settings.Value {
	var items []string
	for i := range v.Slices {
		axis := (v.Plane + 1 + i) % space.MaxDims // Plane comes last
		slice := v.Slices[axis]
		if slice != (Slice{}) || axis == v.Plane && (axis != 2 || items != nil) {
			mark := "@"
			if slice.Cut {
				mark = "="
			}
			items = append(items, fmt.Sprintf("%c%s%d", space.AxisNames[axis], mark, slice.At))
		}
	}
	return settings.Text(strings.Join(items, ","))
}

func (v *View) spellAxes(int) settings.Value {
	var letters []byte
	for _, axis := range v.Axes {
		letters = append(letters, space.AxisNames[axis])
	}
	return settings.Text(letters)
}
