package workbench

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
)

func TestBothWorldsShareOneMemoryLimit(t *testing.T) {
	const limit = 3 << 20
	density := 0.3
	soup := configs.Overrides{Rule: "B4/S4", Size: "200x200x200", Soup: &density}
	u := newUser(t, "", soup, func(o *Options) { o.World.MaxMemory, o.World.Engine = limit, "bits" })
	cube := u.session
	u.keys("Tab")
	u.SetRuleText("B1/S1") // it fills whatever it is given
	u.Sync()
	for !u.Notice.IsError {
		u.stepBy(256)
		u.Sync()
	}
	flat := u.session
	used := cube.world.Memory() + flat.world.Memory()
	if flat == cube || used > limit || !strings.Contains(u.Notice.Text, "memory") {
		t.Errorf("the worlds take %d bytes of %d, and the notice is %q", used, limit, u.Notice.Text)
	}
}
