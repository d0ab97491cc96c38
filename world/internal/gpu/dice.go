package gpu

import (
	"fmt"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

// wideWords is [graph.WordOps] as statements of step.comp.
type wideWords struct{ w *gateWriter }

func (o wideWords) Constant(value uint64) string {
	return fmt.Sprintf("uvec2(%#xu, %#xu)", uint32(value), value>>32)
}

func (o wideWords) Xor(a, b string) string            { return o.w.declare("uvec2", a+" ^ "+b) }
func (o wideWords) MultiplyHalves(a, b string) string { return o.w.declare("uvec2", a+" * "+b) }

func (o wideWords) RotateLeft(a string, by int) string {
	return o.w.declare("uvec2", fmt.Sprintf("rotate64(%s, %d)", a, by))
}

// plusSteps returns a key that is so many steps further along an axis: words of dice along x, and cells otherwise.
func (o wideWords) plusSteps(key string, axis int, steps string) string {
	var step [graph.MaxDims]int64
	step[axis] = 1
	if axis == 0 {
		step[axis] = 64
	}
	return o.w.declare("uvec2", fmt.Sprintf("add64(%s, times64(%s, %s))", key, o.Constant(graph.PlaceKey(step)), steps))
}

// A throwAt names one throw for one word of a column.
type throwAt struct {
	index  int
	offset graph.Offset
}

// A throw makes its digits as they are asked for.
type throw struct {
	// streams has that of the word of dice in which the cells start, and that of the next if they may reach into it.
	streams []graph.DiceStream[string, wideWords]
	made    []string // from the highest digit down
}

// firstDie is where a thread's first cell is, counting from the start of the word of dice that has the world's.
func (w *gateWriter) firstDie() string {
	return w.declare("int", fmt.Sprintf("%d + %d * p.x", w.diceSkipped, wordCells))
}

func (w *gateWriter) newThrow(at throwAt) *throw {
	ops := wideWords{w}
	number := len(w.Fields) + 2*at.index
	key := ops.plusSteps(fmt.Sprintf("uvec2(number(%d), number(%d))", number, number+1), 0, w.firstDie()+" >> 6")
	for axis := 1; axis < w.dims; axis++ {
		key = ops.plusSteps(key, axis, fmt.Sprintf("p[%d] + %d", axis, at.offset[axis]))
	}
	t := &throw{streams: []graph.DiceStream[string, wideWords]{graph.NewDiceStream(ops, key)}}
	if w.diceSkipped%wordCells != 0 {
		t.streams = append(t.streams, graph.NewDiceStream(ops, ops.plusSteps(key, 0, "1")))
	}
	return t
}

func (w *gateWriter) diceDigit(read circuit.Read) string {
	at := throwAt{read.Index, read.Offset}
	if w.throws[at] == nil {
		w.throws[at] = w.newThrow(at)
	}
	t := w.throws[at]
	for len(t.made) < graph.DiceDigits-read.Digit {
		first, second := t.streams[0].Next(), "uvec2(0)"
		if len(t.streams) > 1 {
			second = t.streams[1].Next()
		}
		t.made = append(t.made, w.word(fmt.Sprintf("halfFrom(%s, %s, %s & 63)", first, second, w.firstDie())))
	}
	return t.made[graph.DiceDigits-1-read.Digit]
}
