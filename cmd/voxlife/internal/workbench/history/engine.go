package history

import (
	"cmp"

	"github.com/voxlife/voxlife/world"
)

const gpuEngine = "gpu"

// A gpuSwitch asks for the graphics card. It bars no change: a world that the card cannot run is on the processor.
type gpuSwitch struct {
	isOn bool
	// refusal is why the present world is such a one, or nil.
	refusal error
}

func (s *gpuSwitch) newWorld(setup world.Setup) (*world.World, error) {
	var refusal error
	if s.isOn {
		setup.Engine = gpuEngine
		w, err := world.New(setup)
		if err == nil {
			s.refusal = nil
			return w, nil
		}
		refusal = err
	}
	if setup.Engine == gpuEngine {
		setup.Engine = ""
	}
	w, err := world.New(setup)
	if err == nil {
		s.refusal = refusal
	}
	return w, err
}

// GPU reports whether the graphics card has been asked for, and if it has, why the world is not on it.
func GPU(h *History) (isWanted bool, obstacle error) {
	if !h.gpu.isOn {
		return false, nil
	}
	return true, cmp.Or(h.gpu.refusal, h.world.Fallback())
}

// UseGPU moves the world to the graphics card, or back. No cell changes, so it is no step of undo.
func UseGPU(h *History, on bool) error {
	h.gpu.isOn = on
	return h.install(h.world.Setup())
}
