package workbench

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A Status is what the simulation last published. It never changes.
type Status struct {
	Topology   space.Topology
	Rule       rules.Rule
	Engine     string
	Generation int64
	Population *big.Int
	Bounds     space.Box
	// First and Last are the ends of the timeline.
	First, Last      int64
	CanUndo, CanRedo bool
	// Rate is the generations a second that are being made.
	Rate float64
	Plot []float32
	// Why explains the cell that was asked about, if any.
	Why *Explanation

	session *session
	scenes  []*view.Scene
}

// A request is what the window wants of the simulation.
type request struct {
	session *session
	running bool
	view    view.View
	panes   []pane
	why     *space.Point
	share   share
}

// A pane is one picture's size, and its view.
type pane struct {
	view          view.View
	width, height int
}

// A simulation steps worlds and makes frames on its own goroutine, so that drawing never waits for either.
type simulation struct {
	wake func()

	mutex     sync.Mutex
	request   request
	jobs      []job
	current   job
	replies   []func()
	status    *Status // the newest, until it is taken
	stale     bool    // a status is due
	interrupt context.CancelFunc
	signal    chan struct{}
	closed    bool
	finished  chan struct{}

	// The rest belongs to the goroutine.
	batch     int64 // the most generations that one turn may take
	patience  time.Duration
	debt      float64
	paced     time.Time
	published time.Time
	meter     meter
	failed    func(error)
	noted     func(text string)
}

// A job is work for the simulation. One that is brief can be dropped or cut short by the next.
type job struct {
	do    func(context.Context)
	brief bool
	// awaited says that the jobs after it depend on it, so only another brief one may cut it short.
	awaited bool
}

const (
	frameTime = time.Second / 60
	// maxFlatOut bounds a turn at full speed, since HashLife would otherwise race to the end of the coordinates.
	maxFlatOut = 1 << 16
	// hashingSpeed is the speed from which turns are long enough for HashLife to be tried.
	hashingSpeed = 1 << 14
)

func newSimulation(wake func(), failed func(error)) *simulation {
	s := &simulation{wake: wake, failed: failed, signal: make(chan struct{}, 1), finished: make(chan struct{}), interrupt: func() {}, batch: 1}
	go s.loop()
	return s
}

// change alters the shared state, and rouses the goroutine.
func (s *simulation) change(alter func()) {
	s.mutex.Lock()
	alter()
	s.mutex.Unlock()
	select {
	case s.signal <- struct{}{}:
	default:
	}
}

// submit queues a job, and cuts short any stepping so that it starts at once.
func (s *simulation) submit(j job) {
	s.change(func() {
		if last := len(s.jobs) - 1; last >= 0 && s.jobs[last].brief && j.brief {
			s.jobs = s.jobs[:last]
		}
		if s.jobs = append(s.jobs, j); j.brief || !s.current.awaited {
			s.interrupt()
		}
	})
}

// interruptible reports whether another job could cut short one that was asked for.
func (s *simulation) interruptible() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.current.do != nil && s.current.brief || slices.ContainsFunc(s.jobs, func(j job) bool { return j.brief })
}

// reply has the window's goroutine call a function.
func (s *simulation) reply(call func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.replies = append(s.replies, call); !s.closed {
		s.wake()
	}
}

func (s *simulation) close() {
	s.change(func() { s.closed = true; s.interrupt() })
	<-s.finished
}

func (s *simulation) loop() {
	defer close(s.finished)
	for {
		ctx, cancel := context.WithCancel(context.Background())
		s.mutex.Lock()
		r, closed, next := s.request, s.closed, job{brief: true}
		if len(s.jobs) > 0 {
			next, s.jobs = s.jobs[0], s.jobs[1:]
		}
		if s.current, s.interrupt = next, func() {}; next.brief {
			s.interrupt = cancel
		}
		s.mutex.Unlock()
		rest := time.Duration(0)
		switch {
		case next.do != nil:
			next.do(ctx)
			s.change(func() { s.stale = true })
		case closed:
			cancel()
			return
		default:
			rest = s.turn(ctx, r)
		}
		if cancel(); rest > 0 {
			select {
			case <-s.signal:
			case <-time.After(rest):
			}
		}
	}
}

// turn publishes what is due and makes the steps that are due. It returns how long there is then nothing to do.
func (s *simulation) turn(ctx context.Context, r request) time.Duration {
	s.mutex.Lock()
	// While running, a frame waits until the last has been taken.
	due := s.stale && r.session != nil && (!r.running || s.status == nil && time.Since(s.published) >= frameTime)
	s.stale = s.stale && !due
	waiting := s.stale
	s.mutex.Unlock()
	if due {
		s.publish(r)
	}
	if !r.running {
		s.debt, s.paced, s.meter = 1, time.Time{}, meter{}
		return time.Hour
	}
	n, rest := s.pace(r.view.Speed)
	if n == 0 {
		if waiting {
			return min(rest, frameTime/2)
		}
		return rest
	}
	began := time.Now()
	err := s.advance(ctx, r, n)
	switch took := time.Since(began); {
	case took > 3*frameTime:
		s.batch = max(s.batch/2, 1)
	case took < frameTime && n >= s.batch && err == nil:
		s.batch *= 2
	}
	s.change(func() { s.stale = true })
	if err != nil && !errors.Is(err, context.Canceled) {
		s.change(func() { s.request.running = false })
		s.reply(func() { s.failed(err) })
	}
	return 0
}

// advance makes n generations. At a hashing speed that may be far too many, so it makes what it can in a while.
func (s *simulation) advance(ctx context.Context, r request, n int64) error {
	r.session.keepWithin(r.share)
	if r.view.Speed < hashingSpeed {
		return r.session.step(ctx, &r.view, n)
	}
	s.patience = max(s.patience, 6*frameTime)
	timed, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	before := r.session.world.Generation()
	err := r.session.step(timed, &r.view, n)
	if r.session.world.Generation() == before {
		s.patience *= 2
	} else {
		s.patience = s.patience * 7 / 8
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

// pace returns how many generations are due at a speed, or else how long until one is.
func (s *simulation) pace(speed float64) (n int64, rest time.Duration) {
	most := s.batch
	if speed == 0 {
		speed = maxFlatOut / frameTime.Seconds()
	} else if speed >= hashingSpeed {
		most = max(4096, int64(speed*frameTime.Seconds())*2)
	}
	if now := time.Now(); !s.paced.IsZero() {
		s.debt, s.paced = min(s.debt+now.Sub(s.paced).Seconds()*speed, 1+speed/4), now
	} else {
		s.paced = now
	}
	least := max(1, min(float64(most), speed*frameTime.Seconds()))
	if s.debt < least {
		return 0, time.Duration((least-s.debt)/speed*float64(time.Second)) + time.Microsecond
	}
	if n = int64(min(s.debt, float64(most))); n >= 64 {
		n = 1 << (bits.Len64(uint64(n)) - 1) // HashLife keeps its results while the step stays the same
	}
	s.debt -= float64(n)
	return n, 0
}

func (s *simulation) publish(r request) {
	session, w := r.session, r.session.world
	status := &Status{
		Topology: w.Topology(), Rule: w.Rule(), Engine: w.Engine(), Generation: w.Generation(), Population: w.Population(), Bounds: w.Bounds(),
		First: session.timeline[0].Generation, Last: session.latest, CanUndo: len(session.undo) > 0, CanRedo: len(session.redo) > 0, session: session,
	}
	population, _ := status.Population.Float64()
	status.Plot = session.record(float32(min(population, math.MaxFloat32)))
	if r.running {
		status.Rate = s.meter.rate(w.Generation())
	}
	if r.why != nil {
		status.Why = explain(w, *r.why)
	}
	for i, p := range r.panes {
		scene, err := session.stage.Scene(w, stage.Lens(w.Topology(), w.Rule(), p.view, p.width, p.height), i)
		if err != nil {
			s.reply(func() { s.failed(err) })
			break
		}
		status.scenes = append(status.scenes, scene)
	}
	for _, text := range session.stage.Notes()[session.toldNotes:] {
		session.toldNotes++
		s.reply(func() { s.noted(text) })
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.status, s.published = status, time.Now(); !s.closed {
		s.wake()
	}
}

// A meter averages the rate over about a second.
type meter struct {
	since      time.Time
	generation int64
	last       float64
}

func (m *meter) rate(generation int64) float64 {
	elapsed := time.Since(m.since).Seconds()
	if m.since.IsZero() || generation < m.generation {
		*m = meter{time.Now(), generation, 0}
	} else if elapsed > 0.7 && generation > m.generation {
		*m = meter{time.Now(), generation, float64(generation-m.generation) / elapsed}
	}
	return m.last
}
