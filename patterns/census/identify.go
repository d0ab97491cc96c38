// Package census names objects, splits settled worlds into them, searches soups for them, and scores rules.
package census

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Kind is what a pattern does in the end.
type Kind string

// The kinds.
const (
	StillLife  Kind = "still-life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Dies       Kind = "dies"
	Unsettled  Kind = "unsettled"
)

// An Object is what a pattern turns out to be.
type Object struct {
	Kind Kind `json:"kind"`
	// Period is 0, and Code "", for a pattern that dies or does not settle.
	Period int64 `json:"period"`
	// Displacement is how far it moves along each axis in a period.
	Displacement  []int64 `json:"displacement"`
	Speed         string  `json:"speed"`
	MinPopulation int     `json:"min_population"`
	MaxPopulation int     `json:"max_population"`
	// Code is the same for every phase, position, rotation and reflection that the rule allows.
	Code string `json:"code"`
	// Name is its key in the library, or "".
	Name string `json:"name"`
}

// String says the object in one line.
func (o Object) String() string {
	text := string(o.Kind)
	switch o.Kind {
	case Dies, Unsettled:
		return text
	case Oscillator:
		text += fmt.Sprint(" of period ", o.Period)
	case Spaceship:
		text += fmt.Sprintf(" of period %d, speed %s", o.Period, o.Speed)
	}
	if o.Name != "" {
		text = o.Name + ": " + text
	}
	if o.MinPopulation == o.MaxPopulation {
		return fmt.Sprintf("%s, %d cells", text, o.MinPopulation)
	}
	return fmt.Sprintf("%s, %d to %d cells", text, o.MinPopulation, o.MaxPopulation)
}

// maxPopulation is the largest population that can be identified or split.
const maxPopulation = 2_000_000

// An Identifier names the objects of one rule, and remembers them. It is for one goroutine at a time.
type Identifier struct {
	rule     rules.Rule
	dims     int
	turns    []turn
	strobing int64 // 1 if even and odd generations differ
	known    map[string]*cycle
	names    map[string]string
}

// NewIdentifier returns an identifier for a rule in dims dimensions.
func NewIdentifier(rule rules.Rule, dims int) *Identifier {
	id := &Identifier{rule: rule, dims: dims, turns: symmetries(rule, dims), known: map[string]*cycle{}}
	if pair, err := rules.AgainstBackground(rule, dims); err == nil && rules.BornFromNothing(rule, dims) {
		if _, counts := rule.(rules.Counting); !counts || !rules.Equal(pair[0], pair[1]) {
			id.strobing = 1
		}
	}
	return id
}

// A cycle is an object with its phases, from the one in which it was met.
type cycle struct {
	Object
	phases  []shape       // each normalized
	corners []space.Point // where each lies, relative to the first
	move    space.Point
	// envelope is the box around all the phases.
	envelope space.Box
}

// Identify steps w until its cells, taken as one object, repeat or die, for at most limit
// generations. It also returns after how many generations the object was in its cycle, or dead.
func (id *Identifier) Identify(ctx context.Context, w *world.World, limit int64) (object Object, after int64, err error) {
	if err := checkPopulation(w); err != nil {
		return object, 0, err
	}
	start := w.Generation()
	period, after, err := id.findRepeat(ctx, w, limit, maxPopulation)
	if err != nil || period == 0 {
		object = Object{Kind: Unsettled, Displacement: make([]int64, id.dims)}
		if object.MinPopulation = int(w.Population().Int64()); object.MinPopulation == 0 {
			object.Kind = Dies
		}
		object.MaxPopulation = object.MinPopulation
		return object, w.Generation() - start, err
	}
	c, err := id.trace(ctx, w, period)
	if err != nil {
		return object, 0, err
	}
	c.Name = id.name(c.Code)
	return c.Object, after, nil
}

func checkPopulation(w *world.World) error {
	if population := w.Population(); !population.IsInt64() || population.Int64() > maxPopulation {
		return fmt.Errorf("the pattern has %v cells, over the limit of %d for naming objects", population, maxPopulation)
	}
	return nil
}

func (id *Identifier) look(w *world.World) (s shape, corner space.Point, parity int64) {
	s = shapeOf(w)
	s.unwrap(w.Topology())
	if topology := w.Topology(); !topology.Bounded() || topology.FromGolly() {
		parity = w.Generation() & id.strobing
	}
	return s, s.normalize(), parity
}

// findRepeat returns the period of the first shape to come again, and when it first came. The period is 0 if none does.
func (id *Identifier) findRepeat(ctx context.Context, w *world.World, limit int64, maxCells int) (period, first int64, err error) {
	seen := map[[sha256.Size]byte]int64{}
	for generation, work := int64(0), 0; ; generation++ {
		s, _, parity := id.look(w)
		digest := sha256.Sum256([]byte(s.key(id.dims, parity)))
		if first, again := seen[digest]; again {
			return generation - first, first, nil
		}
		seen[digest] = generation
		if work += len(s); len(s) == 0 || generation >= limit || len(s) > maxCells || work > 10*maxPopulation {
			return 0, 0, nil
		}
		if err := w.Step(ctx, 1); err != nil {
			return 0, 0, err
		}
	}
}

// trace follows w, which is in a cycle, for one period.
func (id *Identifier) trace(ctx context.Context, w *world.World, period int64) (*cycle, error) {
	c := &cycle{Object: Object{Kind: Oscillator, Period: period, MinPopulation: maxPopulation}}
	_, origin, _ := id.look(w)
	body := ""
	for range period {
		s, corner, parity := id.look(w)
		c.phases, c.corners = append(c.phases, s), append(c.corners, corner.Sub(origin))
		c.envelope = c.envelope.Union(s.bounds().Translate(corner.Sub(origin)))
		c.MinPopulation, c.MaxPopulation = min(c.MinPopulation, len(s)), max(c.MaxPopulation, len(s))
		if parity == 0 {
			body = id.bestBody(s, body)
		}
		if err := w.Step(ctx, 1); err != nil {
			return nil, err
		}
	}
	_, corner, _ := id.look(w)
	c.move = corner.Sub(origin)
	for i, axis := range w.Topology().Axes() {
		if n := axis.Size(); n > 0 {
			c.move[i] = (c.move[i]%n+n+n/2)%n - n/2
		}
	}
	c.Displacement = c.move[:id.dims]
	switch {
	case c.move != space.Point{}:
		c.Kind, c.Code, c.Speed = Spaceship, fmt.Sprint("xq", period), speed(c.move, period)
	case period == 1:
		c.Kind, c.Code = StillLife, fmt.Sprint("xs", c.MinPopulation)
	default:
		c.Code = fmt.Sprint("xp", period)
	}
	if id.dims != 2 || id.rule.States() > 2 {
		c.Code += fmt.Sprint("d", id.dims)
	}
	c.Code += "_" + body
	return c, nil
}

// bestBody returns the shortest spelling, and of those the first, among best and every turn of s.
func (id *Identifier) bestBody(s shape, best string) string {
	turned := make(shape, len(s))
	for _, t := range id.turns {
		for i, c := range s {
			turned[i] = patterns.Cell{At: t.point(c.At), State: c.State}
		}
		corner := turned.bounds().Min
		for i := range turned {
			turned[i].At = turned[i].At.Sub(corner)
		}
		if body := patterns.CodeBody(turned); best == "" || len(body) < len(best) || len(body) == len(best) && body < best {
			best = body
		}
	}
	return best
}

// speed spells a velocity as Life's users do: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6.
func speed(move space.Point, period int64) string {
	var distances []int64
	for _, d := range move {
		if d != 0 {
			distances = append(distances, max(d, -d))
		}
	}
	slices.Sort(distances)
	slices.Reverse(distances)
	if distances[0] != distances[len(distances)-1] {
		copy(move[:], distances)
		return fmt.Sprintf("(%s)c/%d", move.Join(len(distances), ","), period)
	}
	common := distances[0]
	for rest := period; rest != 0; {
		common, rest = rest, common%rest
	}
	text := "c"
	if distances[0] > common {
		text = fmt.Sprint(distances[0]/common, text)
	}
	if period > common {
		text += fmt.Sprint("/", period/common)
	}
	if len(distances) == 1 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}

// maxPeriod is the longest period that a part of a census can have.
const maxPeriod = 300

// alone returns the cycle of a normalized shape in empty space, or nil if the shape does not come back.
func (id *Identifier) alone(ctx context.Context, s shape, generation int64) (*cycle, error) {
	key := s.key(id.dims, generation&id.strobing)
	c, known := id.known[key]
	if known {
		return c, nil
	}
	w, err := world.New(world.Setup{
		Topology: space.Infinite(id.dims), Rule: id.rule, Generation: generation & 1, Cells: s.cells(id.dims), Options: world.Options{Threads: 1},
	})
	if err != nil {
		return nil, err
	}
	period, first, err := id.findRepeat(ctx, w, maxPeriod, 4*len(s)+60)
	if err == nil && period > 0 && first == 0 {
		c, err = id.trace(ctx, w, period)
	}
	if err != nil {
		return nil, err
	}
	if len(id.known) > 200_000 {
		clear(id.known)
	}
	id.known[key] = c
	return c, nil
}

func (id *Identifier) name(code string) string {
	if id.names != nil {
		return id.names[code]
	}
	id.names = map[string]string{}
	for _, entry := range patterns.Library() {
		rule, _, err := rules.Parse(entry.Rule, id.dims)
		if err != nil || entry.Dims != id.dims || !rules.Equal(rule, id.rule) || entry.Category == "gun" || entry.Category == "methuselah" {
			continue
		}
		s := shapeOf(entry.Cells)
		s.normalize()
		if c, _ := id.alone(context.Background(), s, 0); c != nil {
			id.names[c.Code] = entry.Key
		}
	}
	return id.names[code]
}
