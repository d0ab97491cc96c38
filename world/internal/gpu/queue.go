package gpu

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/voxlife/voxlife/world/compute"
)

// A pass is a shader run on some threads.
type pass struct {
	shader  shader
	buffers []compute.Buffer
	// numbers are the shader's own, which come after the threadNumbers.
	numbers []uint32
	threads int
	// work is about how many operations each thread makes.
	work int
}

const (
	// threadNumbers say which of a pass's threads a dispatch has.
	threadNumbers = 2
	// mostGroups is what every device allows in a dispatch.
	mostGroups = 65535

	// A batch that takes less than half of batchTime is followed by one of twice the work, and one that takes
	// more than twice that by one of half. A driver resets a card that is busy with one for two seconds.
	batchTime           = 10 * time.Millisecond
	leastWork, mostWork = 1 << 24, 1 << 40
	// workPerDispatch stands for what the driver spends on each.
	workPerDispatch = 1 << 18
	mostDispatches  = 4096
)

// A queue cuts passes into dispatches, and has the device run them in batches that each take a moment.
type queue struct {
	device compute.Device
	batch  []compute.Dispatch
	// work is that of the batch so far, and budget what it may come to.
	work, budget int
}

func newQueue(device compute.Device) *queue { return &queue{device: device, budget: leastWork} }

// add queues a pass, and runs the batches that it fills. If ctx is cancelled, it leaves the rest of the pass out.
// A deadline does not stop it, or short ones would never let a long generation end.
func (q *queue) add(ctx context.Context, p pass) error {
	for first := 0; first < p.threads; {
		groups := min(max(q.budget/(p.work*groupSize), 1), mostGroups)
		end := min(first+groups*groupSize, p.threads)
		q.batch = append(q.batch, compute.Dispatch{
			Shader:  p.shader,
			Buffers: p.buffers,
			Numbers: slices.Concat([]uint32{uint32(first), uint32(end)}, p.numbers),
			Groups:  (end - first + groupSize - 1) / groupSize,
		})
		q.work += (end-first)*p.work + workPerDispatch
		first = end
		if q.work < q.budget && len(q.batch) < mostDispatches {
			continue
		}
		if err := q.flush(); err != nil {
			return err
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
	}
	return nil
}

// run is add and flush, for a pass that cannot be left half done.
func (q *queue) run(p pass) error {
	if err := q.add(context.Background(), p); err != nil {
		return err
	}
	return q.flush()
}

// flush returns once all that has been queued is done.
func (q *queue) flush() error {
	if len(q.batch) == 0 {
		return nil
	}
	began := time.Now()
	err := q.device.Run(q.batch)
	switch took := time.Since(began); {
	case took < batchTime/2 && q.work >= q.budget:
		q.budget = min(2*q.budget, mostWork)
	case took > 2*batchTime:
		q.budget = max(q.budget/2, leastWork)
	}
	q.batch, q.work = q.batch[:0], 0
	return err
}
