package configs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// sizeSeparators part the entries of a size, as a flag or as TOML spells it.
const sizeSeparators = `x×*,[]" `

var (
	infiniteWords = []string{"inf", "+inf", "infinite", "infinity", "∞"}
	wrapWords     = []string{"torus", "toroidal", "periodic"}
)

// parseSize reads "64x64xinf". An infinite axis is 0.
func parseSize(text string) ([]int64, error) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(sizeSeparators, r) }
	var sizes []int64
	for _, field := range strings.FieldsFunc(strings.ToLower(text), isSeparator) {
		size, err := parseAxisSize(field)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	if len(sizes) < 1 || len(sizes) > space.MaxDims {
		return nil, fmt.Errorf("a size has 1 to %d entries, one for each axis, as in 64x64x64; this has %d",
			space.MaxDims, len(sizes))
	}
	return sizes, nil
}

func parseAxisSize(field string) (int64, error) {
	if slices.Contains(infiniteWords, field) {
		return 0, nil
	}
	size, err := strconv.ParseInt(strings.TrimSuffix(field, ".0"), 10, 64)
	if size > space.MaxCoordinate { // as it also is after an overflow
		return 0, fmt.Errorf("the size %s is too large; an axis has at most %d cells",
			field, int64(space.MaxCoordinate))
	}
	if err != nil || size < 1 {
		return 0, fmt.Errorf("%q is not a size; each is a whole number from 1 up, or inf", field)
	}
	return size, nil
}

func sizedAxes(sizes []int64) []space.Axis {
	axes := make([]space.Axis, len(sizes))
	for i, size := range sizes {
		if size > 0 {
			axes[i] = space.CenteredAxis(size, space.Wrap)
		}
	}
	return axes
}

// applyBoundaries gives the axes the boundaries in a comma list: one for all, or one each.
func applyBoundaries(axes []space.Axis, text string) error {
	words := strings.Split(strings.NewReplacer("[", "", "]", "", `"`, "").Replace(text), ",")
	if len(words) != 1 && len(words) != len(axes) {
		return fmt.Errorf("give one boundary for all the axes or one for each of the %d, not %d", len(axes), len(words))
	}
	var names []string
	for boundary := range space.FlipU + 1 {
		names = append(names, boundary.String())
	}
	for i := range axes {
		word := strings.TrimSpace(words[i%len(words)])
		if slices.Contains(wrapWords, settings.Fold(word)) {
			word = "wrap"
		}
		boundary, err := settings.Choose(word, names)
		if err != nil {
			return err
		}
		axes[i].Boundary = space.Boundary(boundary)
	}
	return nil
}

// A worldTable is the [world] keys. It may give boundaries and leave the size to something else.
type worldTable struct {
	topology space.Topology
	boundary string
}

// readWorld leaves any fault in keys.
func readWorld(keys *settings.Table) worldTable {
	var w worldTable
	dims := int(keys.Int("dimensions", 0, 1, space.MaxDims))
	if value := keys.Get("boundary"); value != nil {
		w.boundary = value.TOML()
	}
	// Asking for a key makes it a known one, so each is asked for.
	hasSize, hasMin, hasMax := keys.Has("size"), keys.Has("min"), keys.Has("max")
	hasRange := hasMin || hasMax
	var axes []space.Axis
	switch grid := keys.Text("golly_grid", ""); {
	case grid != "":
		hasOtherKeys := hasSize || hasRange || w.boundary != "" || dims != 0 && dims != 2
		w.topology = readGollyGrid(keys, grid, hasOtherKeys)
		return w
	case hasSize && hasRange:
		keys.Fail("size", "does not go with min and max; remove it or them")
	case hasSize:
		axes = readSize(keys, dims)
	case hasRange:
		axes = readRanges(keys)
	default:
		axes = make([]space.Axis, dims)
	}
	if !keys.Failed() && len(axes) > 0 {
		w.topology = checkedTopology(keys, axes, dims, w.boundary)
	}
	return w
}

func readGollyGrid(keys *settings.Table, grid string, hasOtherKeys bool) space.Topology {
	topology, err := space.ParseGollyGrid(grid)
	if err != nil {
		keys.Fail("golly_grid", "%v", err)
	} else if hasOtherKeys {
		keys.Fail("golly_grid", "stands for the other [world] keys; remove them or it")
	}
	return topology
}

// checkedTopology joins the axes to their boundaries, and blames the key that keeps them from making a topology.
func checkedTopology(keys *settings.Table, axes []space.Axis, dims int, boundaries string) space.Topology {
	if dims != 0 && dims != len(axes) {
		keys.Fail("dimensions", "is %d, but the world's extent has %d axes", dims, len(axes))
	}
	if _, err := space.NewTopology(axes...); err != nil {
		keys.Fail("min", "%v", err)
	}
	topology, err := withBoundaries(axes, boundaries)
	if err != nil {
		keys.Fail("boundary", "%v", err)
	}
	return topology
}

func withBoundaries(axes []space.Axis, boundaries string) (space.Topology, error) {
	if boundaries != "" {
		if err := applyBoundaries(axes, boundaries); err != nil {
			return space.Topology{}, err
		}
	}
	return space.NewTopology(axes...)
}

func readSize(keys *settings.Table, dims int) []space.Axis {
	value := keys.Get("size")
	sizes, err := parseSize(value.TOML())
	if err != nil {
		keys.Fail("size", "%v", err)
		return nil
	}
	_, isList := value.(settings.List)
	isForAllAxes := !isList && len(sizes) == 1
	if isForAllAxes && dims > 0 {
		sizes = slices.Repeat(sizes, dims)
	}
	return sizedAxes(sizes)
}

func readRanges(keys *settings.Table) []space.Axis {
	low, high := keys.List("min"), keys.List("max")
	if len(low) != len(high) || len(low) == 0 {
		keys.Fail("min", "min and max must both be lists with one entry for each axis")
		return nil
	}
	axes := make([]space.Axis, len(low))
	for i := range axes {
		a, lowOK := settings.AsInt(low[i])
		b, highOK := settings.AsInt(high[i])
		if lowOK && highOK {
			axes[i] = space.Axis{Bounded: true, Min: a, Max: b}
		} else if !isInfinity(low[i], "-") || !isInfinity(high[i], "+") {
			keys.Fail("min", `axis %d needs two whole numbers, or "-inf" and "inf"`, i+1)
		}
	}
	return axes
}

// isInfinity reports whether a value is inf, in quotes or not, with that sign or none.
func isInfinity(value settings.Value, sign string) bool {
	return strings.EqualFold(strings.Trim(value.TOML(), `"`+sign), "inf")
}

// worldSettings returns the [world] keys that make a topology again.
func worldSettings(topology space.Topology) *settings.Table {
	keys := new(settings.Table)
	if grid, _ := topology.GollyGrid(); topology.FromGolly() {
		return keys.Set("golly_grid", settings.Text(grid))
	}
	if topology == space.Infinite(topology.Dims()) {
		return keys.Set("dimensions", settings.Int(topology.Dims()))
	}
	var sizes, low, high, boundaries settings.List
	centered := true
	for _, axis := range topology.Axes() {
		boundaries = append(boundaries, settings.Text(axis.Boundary.String()))
		centered = centered && axis.Middle() == 0
		if axis.Bounded {
			sizes = append(sizes, settings.Int(axis.Size()))
			low = append(low, settings.Int(axis.Min))
			high = append(high, settings.Int(axis.Max))
		} else {
			sizes = append(sizes, settings.Text("inf"))
			low = append(low, settings.Text("-inf"))
			high = append(high, settings.Text("inf"))
		}
	}
	if centered {
		keys.Set("size", sizes)
	} else {
		keys.Set("min", low).Set("max", high)
	}
	if len(slices.Compact(slices.Clone(boundaries))) == 1 {
		return keys.Set("boundary", boundaries[0])
	}
	return keys.Set("boundary", boundaries)
}
