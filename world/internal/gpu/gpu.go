package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
	"github.com/voxlife/voxlife/world/space"
)

// Kind is the engine's entry in the list.
var Kind = engine.Kind{Name: "gpu", Refusal: refusal, New: newEngine, OnDevice: true}

const (
	mostDims = 4
	// longestSide keeps the tables of a shape small, and every coordinate well within a shader's int.
	longestSide = 1 << 20
)

func refusal(spec engine.Spec) error {
	topology := spec.Topology
	size := topology.Box().Size()
	switch {
	case topology.Dims() > mostDims:
		return fmt.Errorf("it runs only worlds of up to %d dimensions", mostDims)
	case !topology.Bounded():
		infinite := slices.IndexFunc(topology.Axes(), func(axis space.Axis) bool { return !axis.Bounded })
		return fmt.Errorf("it needs a size on every axis, and %c is infinite", space.AxisNames[infinite])
	case !topology.Plain():
		return errors.New("it needs dead or plainly wrapped edges, and no live wall, mirror, flip or shift")
	case slices.Max(size[:]) > longestSide:
		return fmt.Errorf("it runs only worlds of up to %d cells along each axis", longestSide)
	}
	_, err := logicsFor(spec)
	return err
}

// logicsFor returns the logic of even generations, and then that of odd ones if the rule alternates.
func logicsFor(spec engine.Spec) ([]*circuit.Logic, error) {
	phases := int64(1)
	if spec.Alternates() {
		phases = 2
	}
	var logics []*circuit.Logic
	for generation := range phases {
		options := circuit.Options{Brief: spec.Brief, ForDevice: true}
		logic, err := kernel.LogicFor(spec.RuleAt(generation), spec.Topology.Dims(), options)
		if err != nil {
			return nil, err
		}
		logics = append(logics, logic)
	}
	return logics, nil
}

func newEngine(spec engine.Spec) (engine.Engine, error) {
	if spec.Device == nil {
		return nil, engine.DeviceError{Cause: errors.New("this program has no OpenGL")}
	}
	p, err := newProgram(spec)
	if err != nil {
		return nil, err
	}
	m, err := newMachine(spec, p)
	if err != nil {
		return nil, err
	}
	if err := checkAgainstProcessor(spec, p); err != nil {
		m.close()
		return nil, engine.DeviceError{Cause: err}
	}
	return &failover{spec: spec, mirror: newMirror(spec, m)}, nil
}
