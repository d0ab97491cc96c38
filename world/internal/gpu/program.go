package gpu

import (
	"fmt"
	"strings"
	"unique"

	"github.com/voxlife/voxlife/shaders"
	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
)

// These were found by timing.
const (
	groupSize = 128
	// longestColumn is where the partial sums beyond a column's two ends cease to matter.
	longestColumn = 16
	// mostColumnGates bounds a column of more than one word, and so the time that it takes to compile.
	mostColumnGates = 2400
	// busyThreads is how many keep a large card busy. A small world gets shorter columns, so as to have as many.
	busyThreads = 1 << 17
)

// A shader is the source of one.
type shader = unique.Handle[string]

// A program is a rule's shaders. It suits any world with the same axes that is at least a column long, and whose
// first cell along x is at the same place in a word of dice.
type program struct {
	circuit.Encoding
	dims   int
	length int // of a column
	// phases has one for even generations and one for odd ones, or else one for both.
	phases []phase

	wrap, terms, taps, digits, transfer, count shader
}

// A phase is the step of some generations.
type phase struct {
	*circuit.Column
	step shader
}

func newProgram(spec engine.Spec) (*program, error) {
	logics, err := logicsFor(spec)
	if err != nil {
		return nil, err
	}
	p := &program{Encoding: logics[0].Encoding, dims: spec.Topology.Dims()}
	p.length = columnLength(logics[0], newShape(spec))
	for _, logic := range logics {
		p.Seen = max(p.Seen, logic.Seen) // rules that alternate have two states, and can differ only in this
		column := logic.Column(p.dims, p.length)
		gates := gatesOf(column, p, spec.Topology.Axis(0).Min)
		source := strings.Replace(p.source("step.comp", stepNumbers(column)), "#pragma gates", gates, 1)
		p.phases = append(p.phases, phase{column, unique.Make(source)})
	}
	const mostNumbers = 11 // of any shader but the step
	fixed := func(name string) shader { return unique.Make(p.source(name, mostNumbers)) }
	p.wrap = fixed("wrap.comp")
	p.terms = fixed("terms.comp")
	p.taps = fixed("taps.comp")
	p.digits = fixed("digits.comp")
	p.transfer = fixed("transfer.comp")
	p.count = fixed("count.comp")
	return p, nil
}

func columnLength(logic *circuit.Logic, s *shape) int {
	// In one dimension no two words share a sum. Dice are most of the work where there are any, and none are shared.
	if s.dims == 1 || logic.HasDice() {
		return 1
	}
	gates := len(logic.Column(s.dims, 1).Gates)
	length := longestColumn
	for length > 1 && (length > s.size[s.dims-1] || length*gates > mostColumnGates || s.words()/length < busyThreads) {
		length /= 2
	}
	return length
}

// source returns the text of a shader that has so many numbers of its own.
func (p *program) source(name string, numbers int) string {
	var text strings.Builder
	fmt.Fprintln(&text, "#version 430 core")
	fmt.Fprintln(&text, "#define DIMS", p.dims)
	fmt.Fprintln(&text, "#define GROUP_SIZE", groupSize)
	fmt.Fprintln(&text, "#define NUMBERS", threadNumbers+numbers)
	if name == "step.comp" {
		fmt.Fprintln(&text, "#define LENGTH", p.length)
	}
	return text.String() + shaders.Source("engine/"+name)
}

// stepNumbers counts the step's numbers: where each field starts, and then the two halves of each throw's key.
func stepNumbers(column *circuit.Column) int { return len(column.Fields) + 2*len(column.Throws) }
