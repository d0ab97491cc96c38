package bits

import (
	"github.com/voxlife/voxlife/world/internal/circuit"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/internal/kernel"
)

// A recipe is a world with its rule compiled to logic: all that does not depend on how it is cut into tiles.
type recipe struct {
	engine.Spec
	circuit.Encoding
	logics [2]*circuit.Logic // for even and for odd generations
	// located says that a kernel must be told where and when it steps.
	located bool
	// restless says that only empty tiles may rest, since the rule does not repeat every 2 generations.
	restless bool
}

func newRecipe(spec engine.Spec) (*recipe, error) {
	period := spec.Traits.TimePeriod
	r := &recipe{Spec: spec, restless: period == 0 || shortPeriod%period != 0}
	for parity := range r.logics {
		logic := r.logics[0]
		if parity == 0 || spec.Alternates() {
			var err error
			options := circuit.Options{Brief: spec.Brief}
			logic, err = kernel.LogicFor(spec.RuleAt(int64(parity)), spec.Topology.Dims(), options)
			if err != nil {
				return nil, err
			}
		}
		r.logics[parity] = logic
		r.located = r.located || logic.HasDice() || logic.HasFields()
	}
	// Rules that alternate have two states, so their encodings can differ only in this.
	r.Encoding = r.logics[0].Encoding
	r.Seen = max(r.Seen, r.logics[1].Seen)
	return r, nil
}

// reach returns the depth of the halo.
func (r *recipe) reach() int { return max(r.Rule.Reach(), 1) }

// isSimple reports whether a tile can be stepped where it lies, and a part at a time.
func (r *recipe) isSimple() bool { return r.Seen == 1 && !r.located && !r.restless }
