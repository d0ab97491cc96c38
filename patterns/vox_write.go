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

func (b voxBytes) chunk(name string, content voxBytes) voxBytes {
	return append(append(b, name...).ints(len(content), 0), content...)
}

const (
	voxModelSide = 256
	maxVoxSide   = 1 << 30
	maxVoxBytes  = math.MaxInt32
	// voxModelHead is the length of a model's SIZE chunk, and of its XYZI chunk up to the voxels.
	voxModelHead = 24 + 16
)

func toVoxAxes(p space.Point) space.Point { return space.Point{p[0], p[2], -p[1]} }

// A voxPart is the cells that make one model.
type voxPart struct {
	box    space.Box // on the file's axes
	voxels int
	chunks []*space.Grid // those with a cell in the box
}

// encodeVox cuts the cells into models of at most 256 a side, and places them with a scene graph.
// A voxel takes 32 times the memory of a cell, so the voxels are counted first, and then written as a stream.
func encodeVox(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	bounds := cells.Bounds()
	if bounds.Empty() {
		bounds = space.Box{}
	}
	box := space.Box{Min: toVoxAxes(bounds.Min), Max: toVoxAxes(bounds.Max)}
	box.Min[2], box.Max[2] = box.Max[2], box.Min[2]
	if size := box.Size(); slices.Max(size[:]) > maxVoxSide {
		return errors.New("the cells span more than this format's limit of 2^30 along an axis")
	}
	var origin space.Point // true coordinates keep the frames of a sequence in line, where they fit
	if !(space.Box{}).Grow(3, maxVoxSide).Covers(box) {
		origin = box.Min
	}
	parts := cutIntoParts(cells, box)
	tail := voxGraph(parts, origin).chunk("RGBA", voxPalette(w.states, p.Palette))
	total := int64(len(tail)) + int64(len(parts))*voxModelHead + 4*cells.Population()
	if total > maxVoxBytes {
		return errors.New("the voxels pass this format's limit of 2 GiB; use .npy or .voxlife")
	}
	w.write(voxBytes("VOX ").ints(150))
	w.write(voxBytes("MAIN").ints(0, int(total)))
	for _, part := range parts {
		part.write(w)
	}
	w.write(tail)
	return nil
}

// cutIntoParts returns the parts of box that have cells.
// The one at its corner is always there, since a file needs a model.
func cutIntoParts(cells *space.Cells, box space.Box) []*voxPart {
	lattice := space.NewLattice(box.Min, voxModelSide, voxModelSide, voxModelSide)
	part := &voxPart{box: lattice.Box(space.Point{}).Intersect(box)}
	parts := map[space.Point]*voxPart{{}: part}
	for chunk := range cells.Chunks() {
		for cell := range chunk.All() {
			if at := toVoxAxes(cell); !part.box.Contains(at) {
				key := lattice.Key(at)
				if parts[key] == nil {
					parts[key] = &voxPart{box: lattice.Box(key).Intersect(box)}
				}
				part = parts[key]
			}
			if part.voxels == 0 || part.chunks[len(part.chunks)-1] != chunk {
				part.chunks = append(part.chunks, chunk)
			}
			part.voxels++
		}
	}
	return slices.SortedFunc(maps.Values(parts), func(a, b *voxPart) int { return a.box.Min.Compare(b.box.Min) })
}

func (part *voxPart) write(w *output) {
	size := part.box.Size()
	w.write(voxBytes{}.chunk("SIZE", voxBytes{}.ints(int(size[0]), int(size[1]), int(size[2]))))
	w.write(voxBytes("XYZI").ints(4+4*part.voxels, 0, part.voxels))
	var voxels []byte
	for _, chunk := range part.chunks {
		voxels = voxels[:0]
		for cell, state := range chunk.All() {
			if at := toVoxAxes(cell); part.box.Contains(at) {
				within := at.Sub(part.box.Min)
				voxels = append(voxels, byte(within[0]), byte(within[1]), byte(within[2]), state)
			}
		}
		w.write(voxels)
	}
}

// voxGraph returns the scene graph: a root, one group, and for each part a transform over a shape.
func voxGraph(parts []*voxPart, origin space.Point) voxBytes {
	group := voxBytes{}.ints(1, 0, len(parts))
	var placements voxBytes
	for model, part := range parts {
		transform, shape := 2+2*model, 3+2*model
		size := part.box.Size()
		center := part.box.Min.Sub(origin).Add(space.Point{size[0] / 2, size[1] / 2, size[2] / 2})
		placement := voxBytes{}.ints(transform, 0, shape, -1, 0, 1, 1).text("_t").text(center.Join(3, " "))
		placements = placements.chunk("nTRN", placement).chunk("nSHP", voxBytes{}.ints(shape, 0, 1, model, 0))
		group = group.ints(transform)
	}
	root := voxBytes{}.chunk("nTRN", voxBytes{}.ints(0, 0, 1, -1, -1, 1, 0))
	return append(root.chunk("nGRP", group), placements...)
}

// voxPalette has the colors that are given. The rest run from amber for live cells to slate for the last fading state.
func voxPalette(states int, given []uint32) []byte {
	var palette []byte
	for state := 1; state <= 256; state++ {
		if state <= len(given) {
			palette = binary.BigEndian.AppendUint32(palette, given[state-1]<<8|255)
			continue
		}
		faded := min(1, float64(state-1)/float64(max(states-2, 1)))
		palette = append(palette, byte(250-180*faded), byte(190-110*faded), byte(70+60*faded), 255)
	}
	return palette
}
