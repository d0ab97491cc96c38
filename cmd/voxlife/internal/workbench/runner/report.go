package runner

import (
	"cmp"
	"math/big"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/history"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/inspect"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Status is the facts of a world at one moment.
type Status struct {
	history.Extent
	Topology   space.Topology
	Rule       rules.Rule
	Generation int64
	Population *big.Int
	// Mass is nil unless the rule is continuous.
	Mass   *float64
	Bounds space.Box
	// CanLeap says that the world can be run at speeds from [LeapSpeed] up.
	CanLeap bool
	// Engine is the one that steps the world now. WantsGPU says that the gpu engine has been asked for.
	Engine   string
	WantsGPU bool
	// GPUObstacle says why the world is then on the processor all the same, or is nil.
	GPUObstacle error
	// Rate is the generations a second that are being made.
	Rate float64
	// Plot has a sample for each of the last reports, oldest first.
	Plot []Sample
	// Origin is the world that the run began with.
	Origin world.Setup
	// Past is the generations that a space-time view shows, or nil in any other view.
	Past space.Source
}

// StatusOf returns the status of a history that is not running.
func StatusOf(h *history.History) Status {
	w := h.World()
	wantsGPU, obstacle := history.GPU(h)
	return Status{
		Extent:      h.Extent(),
		Topology:    w.Topology(),
		Rule:        w.Rule(),
		Generation:  w.Generation(),
		Population:  w.Population(),
		Mass:        stage.Mass(w),
		Bounds:      w.Bounds(),
		CanLeap:     w.CanLeap(),
		Engine:      w.Engine(),
		WantsGPU:    wantsGPU,
		GPUObstacle: obstacle,
		Origin:      h.Origin(),
	}
}

// A Report is a runner's answer to a request. The runner keeps nothing in it that it will change.
type Report struct {
	Status Status
	// Scenes has one for each picture, or fewer if one could not be made.
	Scenes []*view.Scene
	// Explanation is nil unless one was asked for.
	Explanation *inspect.Explanation
}

func (w *worker) publish() {
	report := Report{Status: StatusOf(w.history), Scenes: w.scenes()}
	report.Status.Plot = w.plot.record(w.history.World(), report.Status)
	report.Status.Past = w.stage.Past(w.history.World(), &w.request.View)
	if w.request.Running {
		report.Status.Rate = w.meter.rate(report.Status.Generation, time.Now())
	}
	if w.request.Explain != nil {
		report.Explanation = inspect.Explain(w.history.World(), *w.request.Explain)
	}
	if cause := cmp.Or(report.Status.GPUObstacle, w.history.World().Fallback()); cause != nil {
		w.stage.Note(cause.Error())
	}
	for _, text := range w.stage.Notes()[w.toldNotes:] {
		w.toldNotes++
		w.inbox.Post(func() { w.listener.Noted(text) })
	}
	w.published = time.Now()
	w.queue.setUnread(true)
	w.inbox.Post(func() {
		w.queue.setUnread(false)
		w.listener.Published(report)
	})
}

func (w *worker) scenes() []*view.Scene {
	var scenes []*view.Scene
	now := w.history.World()
	for i, picture := range w.request.Pictures {
		lens := stage.Lens(now.Topology(), now.Rule(), picture.View, picture.Width, picture.Height)
		scene, err := w.stage.Scene(now, lens, i)
		if err != nil {
			w.fail(err)
			break
		}
		scenes = append(scenes, scene)
	}
	return scenes
}

// meterTime is how long a rate is averaged over, so that its digits can be read.
const meterTime = 700 * time.Millisecond

// A meter measures generations a second.
type meter struct {
	since      time.Time
	generation int64
	last       float64
}

func (m *meter) rate(generation int64, now time.Time) float64 {
	elapsed := now.Sub(m.since)
	switch {
	case m.since.IsZero() || generation < m.generation:
		*m = meter{since: now, generation: generation}
	case elapsed > meterTime && generation > m.generation:
		rate := float64(generation-m.generation) / elapsed.Seconds()
		*m = meter{since: now, generation: generation, last: rate}
	}
	return m.last
}
