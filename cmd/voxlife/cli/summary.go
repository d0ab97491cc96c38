package cli

import (
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A summary is what a command says of the world that it leaves.
type summary struct {
	Generation  int64    `json:"generation"`
	Population  *big.Int `json:"population"`
	Mass        *float64 `json:"mass,omitempty"`
	Dimensions  int      `json:"dimensions"`
	Min         []int64  `json:"min"`
	Max         []int64  `json:"max"`
	Rule        string   `json:"rule"`
	Engine      string   `json:"engine"`
	StepSeconds float64  `json:"step_seconds"`

	topology space.Topology
	bounds   space.Box
}

func summarize(config *configs.Config, w *world.World, stepping time.Duration) summary {
	defer noteFallback(w) // the device may fail even as the cells are counted
	s := summary{
		Generation:  w.Generation(),
		Population:  w.Population(),
		Mass:        stage.Mass(w),
		Dimensions:  w.Topology().Dims(),
		Rule:        config.RuleName(),
		Engine:      w.Engine(),
		StepSeconds: stepping.Seconds(),
		topology:    w.Topology(),
		bounds:      w.Bounds(),
	}
	if !s.bounds.Empty() {
		s.Min, s.Max = s.bounds.Min[:s.Dimensions], s.bounds.Max[:s.Dimensions]
	}
	return s
}

func (s summary) print(out io.Writer, asJSON bool) error {
	if asJSON {
		return printJSON(s)
	}
	details := ""
	if s.Mass != nil {
		details = fmt.Sprintf(", mass %.1f", *s.Mass)
	}
	if !s.bounds.Empty() {
		details += fmt.Sprintf(", from (%s) to (%s)",
			s.bounds.Min.Join(s.Dimensions, ","), s.bounds.Max.Join(s.Dimensions, ","))
	}
	_, err := fmt.Fprintf(out, "Generation %d: population %v%s\nRule %s; world %v; %s engine, %.3g s\n",
		s.Generation, s.Population, details, printable(s.Rule), s.topology, s.Engine, s.StepSeconds)
	return failed(err)
}

// toldFallback is the last reason that noteFallback gave.
var toldFallback string

// noteFallback says, once, why a world has left the graphics card.
func noteFallback(w *world.World) {
	if cause := w.Fallback(); cause != nil && cause.Error() != toldFallback {
		toldFallback = cause.Error()
		note(toldFallback)
	}
}
