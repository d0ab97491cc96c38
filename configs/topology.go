package configs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

// parseSize reads "64x64xinf". An infinite axis is 0.
func parseSize(text string) ([]int64, error) {
	var sizes []int64
	for _, field := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(`x×*,[]" `, r) }) {
		size, err := strconv.ParseInt(strings.TrimSuffix(field, ".0"), 10, 64)
		switch {
		case slices.Contains([]string{"inf", "+inf", "infinite", "infinity", "∞"}, field):
		case size > space.MaxCoordinate:
			return nil, fmt.Errorf("the size %s is too large; an axis has at most %d cells", field, int64(space.MaxCoordinate))
		case err != nil || size < 1:
			return nil, fmt.Errorf("%q is not a size; each is a whole number from 1 up, or inf", field)
		}
		sizes = append(sizes, size)
	}
	if len(sizes) < 1 || len(sizes) > space.MaxDims {
		return nil, fmt.Errorf("a size has 1 to %d entries, one for each axis, as in 64x64x64; this has %d", space.MaxDims, len(sizes))
	}
	return sizes, nil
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
		if slices.Contains([]string{"torus", "toroidal", "periodic"}, settings.Fold(word)) {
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

func readWorld(keys *settings.Table) worldTable {
	var w worldTable
	var axes []space.Axis
	dims := int(keys.Int("dimensions", 0, 1, space.MaxDims))
	if value := keys.Get("boundary"); value != nil {
		w.boundary = value.TOML()
	}
	sized, ranged := keys.Has("size"), keys.Has("min")
	ranged = keys.Has("max") || ranged
	switch grid := keys.Text("golly_grid", ""); {
	case grid != "":
		var err error
		if w.topology, err = space.ParseGollyGrid(grid); err != nil {
			keys.Fail("golly_grid", "%v", err)
		} else if sized || ranged || w.boundary != "" || dims != 0 && dims != 2 {
			keys.Fail("golly_grid", "stands for the other [world] keys; remove them or it")
		}
		return w
	case sized && ranged:
		keys.Fail("size", "does not go with min and max; remove it or them")
	case sized:
		axes = readSize(keys, dims)
	case ranged:
		axes = readRanges(keys)
	default:
		axes = make([]space.Axis, dims)
	}
	if keys.Failed() || len(axes) == 0 {
		return w
	}
	if dims != 0 && dims != len(axes) {
		keys.Fail("dimensions", "is %d, but the world's extent has %d axes", dims, len(axes))
	}
	_, err := space.NewTopology(axes...)
	if err != nil {
		keys.Fail("min", "%v", err)
	}
	if w.topology, err = withBoundaries(axes, w.boundary); err != nil {
		keys.Fail("boundary", "%v", err)
	}
	return w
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
	sizes, err := parseSize(keys.Get("size").TOML())
	if _, list := keys.Get("size").(settings.List); err != nil {
		keys.Fail("size", "%v", err)
	} else if !list && len(sizes) == 1 && dims > 0 {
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
		} else if strings.Trim(low[i].TOML(), `"-`) != "inf" || strings.Trim(high[i].TOML(), `"+`) != "inf" {
			keys.Fail("min", `axis %d needs two whole numbers, or "-inf" and "inf"`, i+1)
		}
	}
	return axes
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
		boundaries, centered = append(boundaries, settings.Text(axis.Boundary.String())), centered && axis.Middle() == 0
		if axis.Bounded {
			sizes, low, high = append(sizes, settings.Int(axis.Size())), append(low, settings.Int(axis.Min)), append(high, settings.Int(axis.Max))
		} else {
			sizes, low, high = append(sizes, settings.Text("inf")), append(low, settings.Text("-inf")), append(high, settings.Text("inf"))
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
