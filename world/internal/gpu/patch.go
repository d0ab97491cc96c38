package gpu

import (
	"slices"

	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/space"
)

// A patch is a box of cells in the processor's memory. Its rows are whole words, counted from the world's first cell.
type patch struct {
	box space.Box
	// size is in the processor's words along x.
	size extent
	// words has one plane after another: the binary digits of the states, and room for a plane more if they are marked.
	words []uint64
}

func patchBytes(box space.Box, planes int) float64 { return space.GridBytes(box, 2) * float64(planes) }

// newPatch returns dead cells, over at least a box of the world. It reuses memory if that is enough.
func (m *machine) newPatch(box space.Box, memory []uint64) *patch {
	box.Min[0] -= (box.Min[0] - m.shape.Min[0]) % 64
	p := &patch{box: box}
	for axis := range p.size {
		p.size[axis] = int(box.Size()[axis])
	}
	p.size[0] = (p.size[0] + 63) / 64
	words := m.Planes() * p.size.volume()
	p.words = slices.Grow(memory[:0], words)[:words]
	clear(p.words)
	return p
}

func (p *patch) plane(digit int) *space.Bitmap {
	words := p.size.volume()
	bitmap := &space.Bitmap{Words: p.words[digit*words:][:words], Origin: p.box.Min}
	strides := p.size.strides()
	copy(bitmap.Stride[:], strides[:])
	return bitmap
}

// download fills a patch with the present cells.
func (m *machine) download(p *patch) error {
	err := m.eachParcel(p, false, func(move pass, words []uint32) error {
		if err := m.queue.run(move); err != nil {
			return err
		}
		return m.pool.device.Read(m.parcel, words)
	})
	m.ToBinary(p.words, p.size.volume())
	return err
}

// upload makes a patch of the whole world the present cells.
func (m *machine) upload(p *patch) error {
	m.FromBinary(p.words, p.size.volume())
	defer m.ToBinary(p.words, p.size.volume())
	return m.eachParcel(p, true, func(move pass, words []uint32) error {
		if err := m.pool.device.Write(m.parcel, 0, words); err != nil {
			return err
		}
		return m.queue.run(move)
	})
}

// eachParcel cuts a patch into parcels, and visits each with the pass that moves it to or from the cells.
func (m *machine) eachParcel(p *patch, isUpload bool, visit func(move pass, words []uint32) error) error {
	const work = 80
	var corner extent
	for axis := range corner {
		corner[axis] = int(p.box.Min[axis] - m.shape.Min[axis])
	}
	corner[0] /= wordCells
	size := p.size
	size[0] *= 2
	direction := uint32(0)
	if isUpload {
		direction = 1
	}
	for plane := range m.Planes() {
		first := 0
		for words := range slices.Chunk(halves(p.plane(plane).Words), m.parcelWords) {
			own := []uint32{uint32(plane), uint32(first), direction}
			move := pass{
				shader:  m.transfer,
				buffers: []compute.Buffer{m.tables(), m.now, m.parcel},
				numbers: slices.Concat(corner.numbers(), size.numbers(), own),
				threads: len(words),
				work:    work,
			}
			if err := visit(move, words); err != nil {
				return err
			}
			first += len(words)
		}
	}
	return nil
}
