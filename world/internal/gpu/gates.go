package gpu

import (
	"fmt"
	"strings"

	"github.com/voxlife/voxlife/rules/graph"
	"github.com/voxlife/voxlife/world/internal/circuit"
)

// A gateWriter writes a column's gates as the statements of step.comp.
type gateWriter struct {
	*circuit.Column
	dims int
	// diceSkipped is how many cells of a word of dice lie before the world's first.
	diceSkipped int

	text strings.Builder
	// names has the variable of each expression that has been written.
	names  map[string]string
	throws map[throwAt]*throw
}

var operators = map[circuit.Op]string{circuit.And: "&", circuit.Or: "|", circuit.Xor: "^", circuit.AndNot: "& ~"}

// gatesOf returns the statements that step a column, in a world whose first cell along x is given.
func gatesOf(column *circuit.Column, p *program, firstX int64) string {
	w := &gateWriter{
		Column:      column,
		dims:        p.dims,
		diceSkipped: int(firstX & 63),
		names:       map[string]string{},
		throws:      map[throwAt]*throw{},
	}
	wires := make([]string, len(column.Gates))
	stored := 0
	for i, gate := range column.Gates {
		wires[i] = w.gate(gate, wires)
		for ; stored < len(column.Next) && int(column.Next[stored]) <= i; stored++ {
			var at graph.Offset
			at[w.dims-1] = stored / p.Planes()
			index := w.index("CELLS", stored%p.Planes(), at, w.dims)
			fmt.Fprintf(&w.text, "    next[%s] = %s & mask;\n", index, wires[column.Next[stored]])
		}
	}
	return w.text.String()
}

// declare returns the variable that holds an expression. It writes each only once.
func (w *gateWriter) declare(kind, expression string) string {
	name, known := w.names[expression]
	if !known {
		name = fmt.Sprint("v", len(w.names))
		w.names[expression] = name
		fmt.Fprintf(&w.text, "    %s %s = %s;\n", kind, name, expression)
	}
	return name
}

func (w *gateWriter) word(expression string) string { return w.declare("uint", expression) }

func (w *gateWriter) gate(gate circuit.Gate, wires []string) string {
	switch gate.Op {
	case circuit.Zero:
		return "0u"
	case circuit.Ones:
		return "0xffffffffu"
	case circuit.Load:
		return w.read(w.Reads[gate.Place.Offset])
	}
	return w.word(wires[gate.In[0]] + " " + operators[gate.Op] + " " + wires[gate.In[1]])
}

func (w *gateWriter) read(read circuit.Read) string {
	switch read.Of {
	case circuit.OfField:
		index := w.index(fmt.Sprint("FIRST_FIELD + ", read.Index), read.Digit, read.Offset, w.dims)
		return w.word(fmt.Sprintf("fields[number(%d) + %s]", read.Index, index))
	case circuit.OfLongSum:
		plane := firstPlaneOf(w.LongSums, read.Index) + read.Digit
		return w.word("sums[" + w.index("SUMS", plane, read.Offset, w.dims) + "]")
	case circuit.OfDice:
		return w.diceDigit(read)
	}
	return w.cells(read.Digit, read.Offset)
}

// cells returns one plane of the cells at an offset, which along x is less than a word.
func (w *gateWriter) cells(plane int, offset graph.Offset) string {
	wordAt := func(x int) string {
		at := offset
		at[0] = x
		return w.word("now[" + w.index("CELLS", plane, at, w.dims) + "]")
	}
	switch dx := offset[0]; {
	case dx < 0:
		return w.word(fmt.Sprintf("%s << %d | %s >> %d", wordAt(0), -dx, wordAt(-1), wordCells+dx))
	case dx > 0:
		return w.word(fmt.Sprintf("%s >> %d | %s << %d", wordAt(0), dx, wordAt(1), wordCells-dx))
	}
	return wordAt(0)
}

// index returns where a word is by a table, over its first axes. Along x, the offset is in words.
func (w *gateWriter) index(table string, plane int, offset graph.Offset, axes int) string {
	if axes == 0 {
		return w.word(fmt.Sprintf("%du * planeWords(%s)", plane, table))
	}
	axis := axes - 1
	along := w.word(fmt.Sprintf("along(%s, %d, p[%d] + %d)", table, axis, axis, offset[axis]))
	return w.word(w.index(table, plane, offset, axis) + " + " + along)
}
