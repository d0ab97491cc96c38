package gpu

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// A machine is a world on the device. After any error but that of a context, its cells are lost.
type machine struct {
	*program
	shape *shape
	queue *queue
	pool  *pool

	generation int64
	now, next  compute.Buffer
	steps      []*step // by phase
	// parcel holds words on their way to or from the processor.
	parcel      compute.Buffer
	parcelWords int
}

// A step is what one phase of the rule needs beside the cells.
type step struct {
	phase
	tables compute.Buffer
	sums   *longSums
	fields *fields
}

// mostParcelWords is enough for a transfer to go at the bus's speed.
const mostParcelWords = 1 << 22

func newMachine(spec engine.Spec, p *program) (*machine, error) {
	m := &machine{
		program:    p,
		shape:      newShape(spec),
		queue:      newQueue(spec.Device),
		pool:       &pool{device: spec.Device},
		generation: spec.Generation,
	}
	cellWords := float64(p.Planes()) * volumeOf(m.shape.stored)
	m.pool.order(&m.now, cellWords)
	m.pool.order(&m.next, cellWords)
	m.parcelWords = min(max(2*m.shape.words(), tallyWords), mostParcelWords)
	m.pool.order(&m.parcel, float64(m.parcelWords))
	for _, phase := range p.phases {
		s := &step{phase: phase, sums: newLongSums(m, phase.LongSums), fields: newFields(m, phase.Fields)}
		m.pool.orderTable(&s.tables, func() []uint32 { return m.shape.encode(s.fields.tables()) })
		m.steps = append(m.steps, s)
	}
	if err := m.pool.fill(mirrorCopies*patchBytes(m.shape.Box, p.Planes()), spec.MaxMemory); err != nil {
		return nil, err
	}
	runtime.AddCleanup(m, (*pool).free, m.pool) // a world need not be closed
	return m, nil
}

func (m *machine) close() { m.pool.free() }

// tables returns a buffer for shape.glsl, for a pass that reads no field.
func (m *machine) tables() compute.Buffer { return m.steps[0].tables }

// advance makes up to n generations, and returns how many. If ctx ends first, it returns the cause.
func (m *machine) advance(ctx context.Context, n int64) (made int64, err error) {
	for made < n && err == nil {
		err = ctx.Err()
		if err == nil {
			err = m.queueGeneration(ctx)
		}
		if err == nil {
			m.now, m.next = m.next, m.now
			m.generation++
			made++
		}
	}
	if failure := m.queue.flush(); failure != nil {
		return made, failure
	}
	return made, err
}

// isFailure reports whether an error is the device's, and not the end of a context.
func isFailure(err error) bool {
	return err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded)
}

// queueGeneration changes no cell of the present, so it can be left half done.
func (m *machine) queueGeneration(ctx context.Context) error {
	s := m.steps[int(m.generation&1)%len(m.steps)]
	numbers, err := s.fields.placesAt(m.generation)
	if err != nil {
		return err
	}
	for _, throw := range s.Throws {
		key := graph.ThrowKey(s.Seed, throw, m.generation) + graph.PlaceKey(m.shape.Min)
		numbers = append(numbers, uint32(key), uint32(key>>32))
	}
	columns := m.shape.size
	columns[m.dims-1] = (columns[m.dims-1] + m.length - 1) / m.length
	const workPerThrow = 400
	gates := pass{
		shader:  s.step,
		buffers: []compute.Buffer{s.tables, m.now, m.next, s.sums.planes, s.fields.buffer},
		numbers: numbers,
		threads: columns.volume(),
		work:    len(s.Gates) + len(s.Reads) + workPerThrow*len(s.Throws),
	}
	for _, p := range slices.Concat(m.wrapPasses(), s.sums.passes(), []pass{gates}) {
		if err := m.queue.add(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) wrapPasses() (passes []pass) {
	if !m.shape.wrapsWithinWord() {
		return nil
	}
	const work = 200
	for plane := range m.Seen {
		passes = append(passes, pass{
			shader:  m.wrap,
			buffers: []compute.Buffer{m.tables(), m.now},
			numbers: []uint32{uint32(plane)},
			threads: m.shape.words() / m.shape.size[0],
			work:    work,
		})
	}
	return passes
}

// A tally is how many cells are not dead, and where they are.
type tally struct {
	population int64
	bounds     space.Box
}

// tallyWords is the size of the Tally in count.comp.
const tallyWords = 2 + 2*mostDims

func (m *machine) tally() (tally, error) {
	const wordsPerThread, workPerWord, nowhere = 32, 80, 1<<31 - 1
	words := slices.Concat([]uint32{0, 0}, extent{nowhere, nowhere, nowhere, nowhere}.numbers(), extent{}.numbers())
	if err := m.pool.device.Write(m.parcel, 0, words); err != nil {
		return tally{}, err
	}
	threads := (m.shape.words() + wordsPerThread - 1) / wordsPerThread
	err := m.queue.run(pass{
		shader:  m.count,
		buffers: []compute.Buffer{m.tables(), m.now, m.parcel},
		numbers: []uint32{uint32(m.Planes()), uint32(m.shape.words()), uint32(threads)},
		threads: threads,
		work:    wordsPerThread * workPerWord,
	})
	if err == nil {
		err = m.pool.device.Read(m.parcel, words)
	}
	found := tally{population: int64(words[0]) | int64(words[1])<<32, bounds: space.NoBox()}
	if found.population == 0 {
		return found, err
	}
	for axis := range mostDims {
		found.bounds.Min[axis] = m.shape.Min[axis] + int64(words[2+axis])
		found.bounds.Max[axis] = m.shape.Min[axis] + int64(words[2+mostDims+axis])
	}
	return found, err
}
