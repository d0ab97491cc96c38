package gpu

import (
	"context"
	"time"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

const (
	// mirrorCopies is how many times over a mirror may hold the whole world.
	mirrorCopies = 2
	// The cells are saved again after a time of stepping that is at least leastUnsaved, and
	// unsavedPerSave times as long as it took to save them.
	leastUnsaved   = time.Second
	unsavedPerSave = 30
)

// A mirror is a machine with the processor's copies of its cells.
//
// Invariant: saved is the whole world at generation savedAt, whatever has become of the device. It is nil if that
// is empty. Edits are made to it, once it is the present, and the device gets them when it next needs them.
type mirror struct {
	*machine
	saved   *patch
	savedAt int64
	edited  bool
	// spare is memory for the next download, so that a failure leaves saved whole.
	spare []uint64

	// These are of the present generation, or nil: a part of the world that has been read, and the count.
	part    *patch
	counted *tally
	// wanted is a box whose cells are about to be read, a piece at a time.
	wanted space.Box

	// unsaved is the time spent stepping since the last save, and saving what that save took.
	unsaved, saving time.Duration
}

func newMirror(spec engine.Spec, m *machine) *mirror {
	return &mirror{machine: m, savedAt: spec.Generation, wanted: space.NoBox()}
}

// memory returns the bytes that it has on the device and on the processor.
func (m *mirror) memory() int64 {
	words := cap(m.spare)
	if m.saved != nil {
		words += cap(m.saved.words)
	}
	return int64(m.pool.bytes) + 8*int64(words)
}

func (m *mirror) close() {
	m.machine.close()
	m.saved, m.part, m.spare = nil, nil, nil
}

// save makes saved the present generation.
func (m *mirror) save() error {
	if m.savedAt == m.generation {
		if m.saved == nil {
			m.saved = m.newPatch(m.shape.Box, nil)
		}
		return nil
	}
	began := time.Now()
	fresh, err := m.fetch(m.shape.Box)
	if err != nil {
		return err
	}
	m.spare = nil
	if m.saved != nil {
		m.spare = m.saved.words
	}
	m.saved, m.savedAt = fresh, m.generation
	m.unsaved, m.saving = 0, time.Since(began)
	return nil
}

// fetch downloads a box into the spare memory.
func (m *mirror) fetch(box space.Box) (*patch, error) {
	m.part = nil
	p := m.newPatch(box, m.spare)
	m.spare = p.words
	return p, m.download(p)
}

// sendEdits brings the device up to date.
func (m *mirror) sendEdits() error {
	if !m.edited {
		return nil
	}
	m.edited = false
	return m.upload(m.saved)
}

// step is [machine.advance], which saves the cells now and then.
func (m *mirror) step(ctx context.Context, n int64) (made int64, err error) {
	if err := m.sendEdits(); err != nil {
		return 0, err
	}
	began := time.Now()
	made, err = m.advance(ctx, n)
	m.unsaved += time.Since(began)
	if made > 0 {
		m.part, m.counted = nil, nil
	}
	if isFailure(err) || m.unsaved < max(leastUnsaved, unsavedPerSave*m.saving) {
		return made, err
	}
	if failure := m.save(); failure != nil {
		return made, failure
	}
	return made, err
}

// expect says that the chunks that meet a box are about to be read, as far as they lie within another.
func (m *mirror) expect(box, within space.Box) {
	lattice := space.ChunkLattice(m.dims)
	keys := lattice.Keys(box)
	chunks := lattice.Box(keys.Min).Union(lattice.Box(keys.Max))
	m.wanted = chunks.Intersect(within).Intersect(m.shape.Box)
}

// holding returns a patch of the present generation that covers a box of the world.
func (m *mirror) holding(box space.Box) (*patch, error) {
	if m.part != nil && m.part.box.Covers(box) {
		return m.part, nil
	}
	if m.wanted.Covers(box) {
		box = m.wanted
	}
	if m.savedAt == m.generation || box.Volume() > m.shape.Volume()/2 {
		err := m.save()
		return m.saved, err
	}
	part, err := m.fetch(box)
	if err == nil {
		m.part = part
	}
	return part, err
}

func (m *mirror) read(dst *space.Grid) error {
	box := dst.Box().Intersect(m.shape.Box)
	if box.Empty() {
		return nil
	}
	p, err := m.holding(box)
	if err != nil {
		return err
	}
	m.copyOut(dst, p, box)
	return nil
}

func (m *mirror) copyOut(dst *space.Grid, from *patch, box space.Box) {
	for digit := range m.Digits() {
		dst.Plane(digit).Copy(from.plane(digit), box)
	}
}

func (m *mirror) write(src *space.Grid) error {
	box := src.Box().Intersect(m.shape.Box)
	if box.Empty() {
		return nil
	}
	if err := m.save(); err != nil {
		return err
	}
	for digit := range m.Digits() {
		var from *space.Bitmap
		if digit < src.Planes() {
			from = src.Plane(digit)
		}
		m.saved.plane(digit).Copy(from, box)
	}
	m.edited = true
	m.part, m.counted = nil, nil
	return nil
}

func (m *mirror) count() (tally, error) {
	if m.counted != nil {
		return *m.counted, nil
	}
	if err := m.sendEdits(); err != nil {
		return tally{}, err
	}
	found, err := m.tally()
	if err == nil {
		m.counted = &found
	}
	return found, err
}
