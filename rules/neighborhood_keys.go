package rules

import (
	"slices"

	"github.com/voxlife/voxlife/rules/settings"
)

// readNeighborhood reads the keys that say which cells are neighbors. It returns nil after a fault.
func readNeighborhood(keys *settings.Table, dims int) *Neighborhood {
	shapes := append(roundShapeNames(), string(ringsShape), string(Custom))
	shape := Shape(keys.Word("neighborhood", string(Moore), shapes...))
	if shape == ringsShape {
		return readRings(keys, dims)
	}
	radius := int(keys.Int("radius", 1, 1, int64(MaxRadius(dims))))
	includeSelf := keys.Bool("include_self", false)
	if shape == Custom {
		if includeSelf {
			keys.Fail("include_self", "does not go with a custom neighborhood; list the zero offset instead")
		}
		return readCustomNeighborhood(keys, dims)
	}
	for _, key := range []string{"offsets", "weights"} {
		if keys.Has(key) {
			keys.Fail(key, `needs neighborhood = "custom"`)
		}
	}
	n, err := NewNeighborhood(shape, dims, radius, includeSelf)
	if err != nil {
		keys.Fail("neighborhood", "%v", err)
	}
	return n
}

func readCustomNeighborhood(keys *settings.Table, dims int) *Neighborhood {
	offsets := keys.List("offsets")
	weights, whole := settings.AsInts(keys.List("weights"))
	arePositive := whole && !slices.ContainsFunc(weights, func(weight int64) bool { return weight < 1 })
	if keys.Has("weights") && (!arePositive || len(weights) != len(offsets)) {
		keys.Fail("weights", "must be %d positive whole numbers, one for each offset", len(offsets))
		return nil
	}
	neighbors := make([]Neighbor, len(offsets))
	for i, value := range offsets {
		coordinates, ok := settings.AsInts(value)
		if !ok || len(coordinates) != dims {
			keys.Fail("offsets", "%s is not %d whole numbers, one for each axis of the world",
				settings.Brief(value), dims)
			return nil
		}
		for axis, c := range coordinates {
			neighbors[i].Offset[axis] = int(c)
		}
		neighbors[i].Weight = 1
		if len(weights) > 0 {
			neighbors[i].Weight = int(weights[i])
		}
	}
	n, err := NewCustomNeighborhood(dims, neighbors)
	if err != nil {
		keys.Fail("offsets", "%v", err)
	}
	return n
}

func (n *Neighborhood) writeSettings(keys *settings.Table) *settings.Table {
	keys.Set("neighborhood", settings.Text(n.shape))
	if n.shape != Custom {
		keys.Set("radius", settings.Int(n.radius))
		if n.includeSelf {
			keys.Set("include_self", settings.Bool(true))
		}
		if n.rings != nil {
			keys.Set("peaks", peaksValue(n.rings.peaks)).Set("core", settings.Text(n.rings.core.name))
		}
		return keys
	}
	var offsets, weights settings.List
	for _, neighbor := range n.Neighbors() {
		offsets = append(offsets, settings.Ints(neighbor.Offset[:n.dims]...))
		weights = append(weights, settings.Int(neighbor.Weight))
	}
	keys.Set("offsets", offsets)
	if n.weighted() {
		keys.Set("weights", weights)
	}
	return keys
}
