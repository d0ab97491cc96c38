package patterns

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// voxBytes builds the content of a chunk.
type voxBytes []byte

func (b voxBytes) ints(numbers ...int) voxBytes {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	return b
}

func (b voxBytes) text(s string) voxBytes { return append(b.ints(len(s)), s...) }

// encodeVox cuts the cells into models of at most 256 a side, and places them with a scene graph.
func encodeVox(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, 3, limit)
	if err != nil {
		return err
	}
	if err := space.CheckMemory("the voxel list", 4*float64(cells.Population()), min(limit, math.MaxInt32-1<<24)); err != nil {
		return err
	}
	toVox := func(p space.Point) space.Point { return space.Point{p[0], p[2], -p[1]} }
	bounds := cells.Bounds()
	if bounds.Empty() {
		bounds = space.Box{}
	}
	box := space.Box{Min: toVox(bounds.Min), Max: toVox(bounds.Max)}
	box.Min[2], box.Max[2] = box.Max[2], box.Min[2]
	if size := box.Size(); slices.Max(size[:]) > 1<<30 {
		return errors.New("the cells span more than this format's limit of 2^30 along an axis")
	}
	var origin space.Point // true coordinates keep the frames of a sequence in line, where they fit
	if !(space.Box{}).Grow(3, 1<<30).Covers(box) {
		origin = box.Min
	}
	lattice, models := space.NewLattice(box.Min, 256, 256, 256), map[space.Point][]byte{{}: nil}
	for at, state := range cells.All() {
		within := toVox(at).Sub(box.Min)
		key := space.Point{within[0] >> 8, within[1] >> 8, within[2] >> 8}
		models[key] = append(models[key], byte(within[0]), byte(within[1]), byte(within[2]), state)
	}
	var pieces, graph [][]byte
	chunk := func(list *[][]byte, name string, content voxBytes, more []byte) {
		*list = append(*list, voxBytes(name).ints(len(content)+len(more), 0), content, more)
	}
	group := voxBytes{}.ints(1, 0, len(models))
	for i, key := range slices.SortedFunc(maps.Keys(models), space.Point.Compare) {
		part := lattice.Box(key).Intersect(box)
		size := part.Size()
		center := part.Min.Sub(origin).Add(space.Point{size[0] / 2, size[1] / 2, size[2] / 2})
		chunk(&pieces, "SIZE", voxBytes{}.ints(int(size[0]), int(size[1]), int(size[2])), nil)
		chunk(&pieces, "XYZI", voxBytes{}.ints(len(models[key])/4), models[key])
		chunk(&graph, "nTRN", voxBytes{}.ints(2+2*i, 0, 3+2*i, -1, 0, 1, 1).text("_t").text(center.Join(3, " ")), nil)
		chunk(&graph, "nSHP", voxBytes{}.ints(3+2*i, 0, 1, i, 0), nil)
		group = group.ints(2 + 2*i)
	}
	chunk(&pieces, "nTRN", voxBytes{}.ints(0, 0, 1, -1, -1, 1, 0), nil)
	chunk(&pieces, "nGRP", group, nil)
	chunk(&graph, "RGBA", voxPalette(w.states), nil)
	pieces = append(pieces, graph...)
	total := 0
	for _, piece := range pieces {
		total += len(piece)
	}
	w.write(append(voxBytes("VOX ").ints(150), voxBytes("MAIN").ints(0, total)...))
	for _, piece := range pieces {
		w.write(piece)
	}
	return nil
}

// voxPalette runs from amber for live cells to slate for the last fading state.
func voxPalette(states int) []byte {
	var palette []byte
	for state := 1; state <= 256; state++ {
		faded := min(1, float64(state-1)/float64(max(states-2, 1)))
		palette = append(palette, byte(250-180*faded), byte(190-110*faded), byte(70+60*faded), 255)
	}
	return palette
}
