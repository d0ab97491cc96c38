package workbench

import (
	"slices"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
)

func TestTheTimelineThinsWithAgeButKeepsEdits(t *testing.T) {
	s := must(newSession(setupOf(must(configs.LoadEmbedded("conway")), world.Options{})))
	for generation := int64(1); generation <= 30; generation++ {
		s.stepping += shortReplay
		if m := (&moment{Setup: world.Setup{Generation: generation}}); generation == 11 {
			s.branch(m)
		} else {
			s.keep(m)
		}
	}
	var kept []int64
	for _, m := range s.timeline {
		kept = append(kept, m.Generation)
	}
	if want := []int64{0, 8, 11, 19, 27, 28, 29, 30}; !slices.Equal(kept, want) {
		t.Errorf("it keeps the generations %v, want %v", kept, want)
	}
}
