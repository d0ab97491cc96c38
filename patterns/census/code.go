package census

import (
	"context"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A turn is a rotation or reflection of the lattice: where it sends a step along each axis.
// It is small because a 6D rule has 46,080 of them.
type turn struct {
	dims   int8
	images [space.MaxDims]step
}

// A step leads to a neighboring cell.
type step [space.MaxDims]int8

func (s step) reversed() (back step) {
	for axis, distance := range s {
		back[axis] = -distance
	}
	return back
}

func (t *turn) offset(o rules.Offset) (turned rules.Offset) {
	for axis := range t.dims {
		for i := range t.dims {
			turned[i] += o[axis] * int(t.images[axis][i])
		}
	}
	return turned
}

func (t *turn) point(p space.Point) (turned space.Point) {
	for axis := range t.dims {
		for i := range t.dims {
			turned[i] += p[axis] * int64(t.images[axis][i])
		}
	}
	return turned
}

// apply fills turned, which is as long as s, with the image of s, its corner at the origin. It returns its size.
func (t *turn) apply(turned, s shape) (size space.Point) {
	for i, c := range s {
		turned[i] = patterns.Cell{At: t.point(c.At), State: c.State}
	}
	box := turned.bounds()
	for i := range turned {
		turned[i].At = turned[i].At.Sub(box.Min)
	}
	return box.Size()
}

// symmetries returns the turns under which a rule is unchanged. A rule that does not say has only the identity.
// So has one with a period in space, since a turn may move cells to another place in that period.
func symmetries(rule rules.Rule, dims int) []turn {
	symmetric, ok := rules.As[rules.Symmetric](rule)
	if !ok || rules.TraitsOf(rule, dims).SpacePeriod != 1 {
		identity := turn{dims: int8(dims)}
		for axis := range dims {
			identity.images[axis][axis] = 1
		}
		return []turn{identity}
	}
	steps := latticeSteps(rule, dims)
	var turns []turn
	var extend func(turn)
	extend = func(t turn) {
		if int(t.dims) == dims {
			if symmetric.SymmetricUnder(t.offset) {
				turns = append(turns, t)
			}
			return
		}
		used := t.images[:t.dims]
		for _, next := range steps {
			if next == (step{}) || slices.Contains(used, next) || slices.Contains(used, next.reversed()) {
				continue
			}
			longer := t
			longer.images[t.dims] = next
			longer.dims++
			extend(longer)
		}
	}
	extend(turn{})
	return turns
}

// latticeSteps lists where a turn may send a step along an axis. A hexagonal lattice turns axes into diagonals.
func latticeSteps(rule rules.Rule, dims int) (steps []step) {
	around := rules.NeighborhoodOf(rule)
	if around != nil && around.IsHexagonal() {
		nearest, _ := rules.NewNeighborhood(rules.Hex, dims, 1, false) // the rule's own has that dimension
		for _, neighbor := range nearest.Neighbors() {
			var s step
			for axis, distance := range neighbor.Offset {
				s[axis] = int8(distance)
			}
			steps = append(steps, s)
		}
		return steps
	}
	for axis := range dims {
		var forward step
		forward[axis] = 1
		steps = append(steps, forward, forward.reversed())
	}
	return steps
}

// isBetterBody reports whether a spelling is shorter than the best so far, or as long and comes first.
func isBetterBody(body, best string) bool {
	return best == "" || len(body) < len(best) || len(body) == len(best) && body < best
}

// bestBody returns the best spelling among all the turns of s. For a small shape it remembers that under each of
// them, since a search meets the same object in every phase and facing every way.
func (id *Identifier) bestBody(ctx context.Context, s shape, room allowance) (string, error) {
	const mostCells, mostTurns = 64, 48
	isSmall := len(s) <= mostCells && len(id.turns()) <= mostTurns && s.extent() <= mostCells
	if isSmall {
		if best, known := id.bestBodies[patterns.CodeBody(slices.Clone(s))]; known {
			return best, nil
		}
	}
	best, bodies := "", []string(nil)
	err := id.spellEachTurn(ctx, s, room, func(body string) {
		if isBetterBody(body, best) {
			best = body
		}
		if isSmall {
			bodies = append(bodies, body)
		}
	})
	if err != nil {
		return "", err
	}
	for _, body := range bodies {
		id.remember(entryBytes+int64(len(body)), room)
		id.bestBodies[body] = best
	}
	return best, nil
}

func (id *Identifier) spellEachTurn(ctx context.Context, s shape, room allowance, visit func(body string)) error {
	// Spelling needs the turned cells, a list as long of their columns, and a few copies of the text.
	const textCopies = 4
	room = room.plus(2 * s.bytes())
	if err := room.check(0); err != nil {
		return err
	}
	turned := make(shape, len(s))
	turns := id.turns()
	for i := range turns {
		size := turns[i].apply(turned, s)
		if id.traits.SpacePeriod > 1 {
			copy(turned, s) // the empty rows before the cells say where in the period they lie
		}
		if textCopies*longestBody(size, len(s)) > float64(room.left()) {
			return space.ErrTooLarge
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		visit(patterns.CodeBody(turned))
	}
	return nil
}

// longestBody bounds the spelling of so many cells in a box. It spells the gaps too, so far-apart cells make it long.
func longestBody(size space.Point, cells int) float64 {
	cellsPerLetter := [space.MaxDims]float64{19, 5, 1, 1, 1, 1}
	letters, lines := 3*float64(cells), 1.0
	for axis := space.MaxDims - 1; axis >= 0; axis-- {
		letters += lines * float64(size[axis]-1) / cellsPerLetter[axis]
		lines = min(lines*float64(size[axis]), float64(cells))
	}
	return letters
}

// codePrefix returns what stands before the body in an object's code.
func (id *Identifier) codePrefix(o Object) string {
	prefix := fmt.Sprint("xp", o.Period)
	switch o.Kind {
	case Spaceship:
		prefix = fmt.Sprint("xq", o.Period)
	case StillLife:
		prefix = fmt.Sprint("xs", o.MinPopulation)
	}
	if id.dims != 2 || id.rule.States() > 2 {
		prefix += fmt.Sprint("d", id.dims)
	}
	return prefix + "_"
}
