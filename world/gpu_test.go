package world_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unique"

	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/space"
)

func onCard(tb testing.TB) world.Options {
	if world.Card == nil {
		tb.Skip("this build has no OpenGL")
	}
	return world.Options{Engine: "gpu", Device: world.Card}
}

// plainTopology has sides around the ends of words, sides shorter than a rule's reach, and corners far out.
func plainTopology(r *rand.Rand, dims int) space.Topology {
	axes := make([]space.Axis, dims)
	for i := range axes {
		size := 1 + r.Int64N(int64(13-2*dims))
		if i == 0 {
			size = pick(r, size, 31, 32, 33, 64, 65, 97)
		}
		low := pick(r, -size/2, 0, -32, 1<<40+5)
		axes[i] = space.Axis{Bounded: true, Min: low, Max: low + size - 1, Boundary: pick(r, space.Wrap, space.Dead)}
	}
	return must(space.NewTopology(axes...))
}

// staysOnCard fails a test whose last world has left the device. It would agree with the others all the same.
func (tr *trial) staysOnCard() {
	tr.Helper()
	if w := tr.worlds[len(tr.worlds)-1]; w.Engine() != "gpu" {
		tr.Fatalf("%v\nworld %v, rule %s", w.Fallback(), w.Topology(), w.Rule().Settings().TOML())
	}
}

func compareOnCard(t *testing.T, r *rand.Rand, topology space.Topology, rule rules.Rule) {
	t.Helper()
	setup := world.Setup{Topology: topology, Rule: rule, Generation: r.Int64N(5), Options: onCard(t)}
	tr := newTrial(t, setup, "gpu")
	defer tr.worlds[1].Close()
	for steps := range int64(2) {
		tr.write(randomPatch(r, topology, rule.States()))
		tr.step(1 + steps)
	}
	tr.staysOnCard()
}

func TestTheGPUMatchesReferenceOnCountsAndTables(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 1))
	for compared := 0; compared < 24; {
		dims := pick(r, 1, 2, 2, 2, 3, 3, 4)
		rule := randomRule(r, dims, 3, true)
		// Mesa takes many seconds to compile eight planes of a large neighborhood.
		if rule.States() < 256 || rules.NeighborhoodOf(rule).Total() <= 26 {
			compareOnCard(t, r, plainTopology(r, dims), rule)
			compared++
		}
	}
}

func TestTheGPUMatchesReferenceOnFormulas(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 2))
	for compared := 0; compared < 12; {
		topology := plainTopology(r, pick(r, 1, 2, 2, 3, 4))
		setup := world.Setup{Topology: topology, Rule: randomFormula(r, topology)}
		setup.Engine = "gpu"
		if _, err := world.New(setup); err == nil { // some have no circuit
			compareOnCard(t, r, topology, setup.Rule)
			compared++
		}
	}
	for _, text := range []string{
		"chance(0.3) ? neighbors(1) % 3 : random(3)",
		"(x + 2*y + generation) % 5 == 0 ? neighbors(1) % 3 : self",
		"x % 7 + y < generation ? self : neighbors(2) % 3",
	} {
		for range 3 {
			compareOnCard(t, r, plainTopology(r, 2), formula(2, 3, text))
		}
	}
}

func TestTheGPUMatchesReferenceOnBlocksBackgroundsAndLongSums(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 3))
	for dims := 1; dims <= 3; dims++ {
		compareOnCard(t, r, torus([]int64{70, 6, 4}[:dims]...), randomBlockRule(r, dims))
	}
	compareOnCard(t, r, must(space.ParseGollyGrid("T40,9")), parse("B013/S23", 2))
	for _, text := range []string{"R7,C0,M1,S40..120,B30..90,NM", "R13,C3,M0,S20..160,B10..99,NC"} {
		compareOnCard(t, r, plainTopology(r, 2), parse(text, 2))
		compareOnCard(t, r, torus(40, 30), parse(text, 2))
	}
	for dims, radius := range map[int]int{1: 40, 2: 9, 3: 4, 4: 2} {
		numbers := rules.LeniaNumbers{Radius: radius, Peaks: []float64{1, 0.5}, Mu: 0.1, Sigma: 0.1, Steps: 10}
		r := rand.New(rand.NewPCG(19, uint64(dims)))
		compareOnCard(t, r, plainTopology(r, dims), must(rules.NewLenia(numbers, dims)))
	}
}

// Only a large world has columns of several words, and passes that are cut into several dispatches.
func TestTheGPUMatchesBitsInLargeWorlds(t *testing.T) {
	for text, topology := range map[string]space.Topology{
		"B34/S34":    torus(4100, 4099),
		"B4/S4":      torus(512, 400, 341),
		"B2-6/S4/C5": torus(250, 260, 270),
	} {
		tr := &trial{T: t}
		for _, options := range []world.Options{{Engine: "bits"}, onCard(t)} {
			soup := space.Soup{Box: topology.Box(), Density: 0.25, Seed: 1}
			setup := world.Setup{Topology: topology, Rule: parse(text, topology.Dims()), Cells: soup, Options: options}
			tr.worlds = append(tr.worlds, must(world.New(setup)))
		}
		tr.step(3)
		tr.staysOnCard()
		tr.worlds[1].Close()
	}
}

// A meddler is the card, with a hand in what it does.
type meddler struct {
	compute.Device
	// callsLeft counts the transfers and runs until the device is lost. It is never lost if that starts below 0.
	callsLeft int
	mostWords int
	wordsRead int
	onRun     func([]compute.Dispatch)
}

var errLost = errors.New("the card fell out")

func newMeddler(t *testing.T) *meddler { return &meddler{Device: onCard(t).Device, callsLeft: -1} }

func (m *meddler) Open() (int, error) {
	if m.mostWords > 0 {
		return m.mostWords, nil
	}
	return m.Device.Open()
}

func (m *meddler) unlessLost(call func() error) error {
	if m.callsLeft == 0 {
		return errLost
	}
	m.callsLeft--
	return call()
}

func (m *meddler) Write(buffer compute.Buffer, at int, words []uint32) error {
	return m.unlessLost(func() error { return m.Device.Write(buffer, at, words) })
}

func (m *meddler) Read(buffer compute.Buffer, words []uint32) error {
	m.wordsRead += len(words)
	for i := range words { // as a lost device may leave them
		words[i] = 0x55555555
	}
	return m.unlessLost(func() error { return m.Device.Read(buffer, words) })
}

func (m *meddler) Run(dispatches []compute.Dispatch) error {
	if m.onRun != nil {
		m.onRun(dispatches)
	}
	return m.unlessLost(func() error { return m.Device.Run(dispatches) })
}

func trialOn(t *testing.T, device compute.Device, topology space.Topology) *trial {
	setup := world.Setup{Topology: topology, Rule: parse("B2/S345/C4", 2)}
	setup.Cells = space.Soup{Box: topology.Box(), Density: 0.3, Seed: 1}
	setup.Device = device
	tr := newTrial(t, setup, "gpu")
	t.Cleanup(tr.worlds[1].Close)
	return tr
}

func TestALostDeviceLosesNoGeneration(t *testing.T) {
	for calls := 0; ; calls++ {
		device := newMeddler(t)
		tr := trialOn(t, device, torus(70, 20))
		device.callsLeft = calls
		for round := range 2 {
			tr.step(3)
			for _, w := range tr.worlds { // these are not read, so the device alone has them
				must(0, w.Step(t.Context(), 2))
			}
			tr.write(gridOf(space.Point{int64(round), 3}, "ooo$o.o"))
		}
		tr.step(1)
		w := tr.worlds[1]
		if w.Engine() == "gpu" {
			if calls < 10 || w.Fallback() != nil {
				t.Errorf("with %d calls allowed it stayed on the device, and says %v", calls, w.Fallback())
			}
			return
		}
		if !errors.Is(w.Fallback(), errLost) {
			t.Fatalf("after %d calls the reason is %v", calls, w.Fallback())
		}
	}
}

func TestAWorldStartsOnTheProcessorIfTheDeviceWillNotDo(t *testing.T) {
	small, lost, wrong := newMeddler(t), newMeddler(t), newMeddler(t)
	small.mostWords = 100
	lost.callsLeft = 4
	wrong.onRun = func(dispatches []compute.Dispatch) {
		for i, dispatch := range dispatches {
			dispatches[i].Shader = unique.Make(strings.Replace(dispatch.Shader.Value(), " ^ ", " | ", 1))
		}
	}
	for reason, device := range map[string]compute.Device{
		"has no OpenGL":                    nil,
		"the graphics driver allows 400 B": small,
		"fell out":                         lost,
		"gave wrong cells":                 wrong,
	} {
		tr := trialOn(t, device, torus(70, 20))
		tr.step(4)
		w := tr.worlds[1]
		if w.Engine() != "bits" || w.Fallback() == nil || !strings.Contains(w.Fallback().Error(), reason) {
			t.Errorf("it is on %s, and says %q, which lacks %q", w.Engine(), w.Fallback(), reason)
		}
	}
}

func TestTheGPUSaysWhichWorldsItCannotRun(t *testing.T) {
	for reason, topology := range map[string]space.Topology{
		"x is infinite":      space.Infinite(2),
		"flip or shift":      must(space.ParseGollyGrid("K20*,20")),
		"up to 4 dimensions": torus(4, 4, 4, 4, 4),
		"along each axis":    torus(1<<21, 2),
		"over the memory":    torus(1<<20, 1<<20, 1<<20),
	} {
		_, err := world.New(world.Setup{Topology: topology, Rule: parse("B3/S23", topology.Dims()), Options: onCard(t)})
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%v gave %q, which lacks %q", topology, err, reason)
		}
	}
}

func TestTheGPUReadsBackOnlyWhatIsAskedFor(t *testing.T) {
	const side = 256
	device, topology := newMeddler(t), torus(side, side, side)
	setup := world.Setup{Topology: topology, Rule: parse("B4/S4", 3)}
	setup.Cells = space.Soup{Box: topology.Box(), Density: 0.25, Seed: 1}
	setup.Options = world.Options{Engine: "gpu", Device: device}
	w, want := must(world.New(setup)), soupWorld("B4/S4", topology, 0.25)
	defer w.Close()
	must(0, errors.Join(w.Step(t.Context(), 1), want.Step(t.Context(), 1)))

	device.wordsRead = 0
	slice := space.Window{Box: topology.Box(), Axes: [3]int{0, 2}, Shown: 2}
	slice.Box.Min[1], slice.Box.Max[1] = 7, 7
	frame, wanted := new(world.Framer).Frame(w, slice), new(world.Framer).Frame(want, slice)
	for key, chunk := range wanted.Chunks {
		if frame.Chunks[key] == nil || !frame.Chunks[key].Cells.Equal(chunk.Cells) {
			t.Fatalf("the chunk %v differs", key)
		}
	}
	if w.Population().Cmp(want.Population()) != 0 || device.wordsRead > side*side/32+20 {
		t.Errorf("a slice and a count of %v took %d words", w.Population(), device.wordsRead)
	}
}

func TestAGenerationThatIsAbandonedOnTheGPULeavesTheLast(t *testing.T) {
	device, topology := newMeddler(t), torus(256, 256)
	setup := world.Setup{Topology: topology, Rule: parse("R12,C0,M1,S150..290,B150..220,NM", 2)}
	setup.Cells = space.Soup{Box: topology.Box(), Density: 0.3, Seed: 1}
	want := must(world.New(setup))
	setup.Options = world.Options{Engine: "gpu", Device: device}
	w := must(world.New(setup))
	defer w.Close()
	w.Population() // which sends the cells

	ctx, cancel := context.WithCancel(t.Context())
	device.onRun = func([]compute.Dispatch) { cancel() }
	if err := w.Step(ctx, 5); !errors.Is(err, context.Canceled) || w.Generation() != 0 {
		t.Fatalf("it stopped at %d with %v", w.Generation(), err)
	}
	tr := &trial{T: t, worlds: []*world.World{want, w}}
	tr.step(2)
	tr.staysOnCard()
}

// BenchmarkGPU steps boiling worlds on the device, and on every core of the processor.
func BenchmarkGPU(b *testing.B) {
	lenia := rules.LeniaNumbers{Radius: 10, Peaks: []float64{1}, Mu: 0.4, Sigma: 0.1, Steps: 10}
	for _, c := range []struct {
		name     string
		rule     rules.Rule
		topology space.Topology
	}{
		{"3d-1024", parse("B4/S4", 3), torus(1024, 1024, 1024)},
		{"3d-1000", parse("B4/S4", 3), torus(1000, 1000, 1000)},
		{"3d-256", parse("B4/S4", 3), torus(256, 256, 256)},
		{"2d-32768", parse("B34/S34", 2), torus(32768, 32768)},
		{"4d-128", parse("B9-14,20,33/S9-22,40", 4), torus(128, 128, 128, 128)},
		{"fading-512", parse("B2-6/S4/C5", 3), torus(512, 512, 512)},
		{"fire-512", formula(3, wideRules[3].states, wideRules[3].text), torus(512, 512, 512)},
		{"lenia-128", must(rules.NewLenia(lenia, 3)), torus(128, 128, 128)},
	} {
		b.Run(c.name, func(b *testing.B) {
			soup := space.Soup{Box: c.topology.Box(), Density: 0.3, Seed: 1}
			if rules.IsContinuous(c.rule) {
				soup.States = "\xff"
			}
			setup := world.Setup{Topology: c.topology, Rule: c.rule, Cells: soup}
			for b.Loop() {
				setup.Options = world.Options{}
				onProcessor := cellsPerSecond(b, setup)
				setup.Options = onCard(b)
				onDevice := cellsPerSecond(b, setup)
				b.ReportMetric(onDevice/1e9, "Gcells/s")
				b.ReportMetric(onDevice/onProcessor, "x-processor")
			}
		})
	}
}
