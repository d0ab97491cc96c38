package files

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/render3d/view"
)

const driftHead = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n1000\n"

func TestSavingARuleFileAppliesItToTheRunningWorld(t *testing.T) {
	desk := newDesk(t)
	must(0, os.WriteFile("p.rle", []byte("x = 1, y = 1, rule = Drift\no!"), 0o600))
	must(0, os.WriteFile("Drift.rule", []byte(driftHead+"0101\n"), 0o600))
	d := desk.Open("p.rle", noFlags)
	watcher := NewWatcher(desk.Services)
	watcher.Follow([]*document.Document{d})
	defer watcher.Follow(nil)
	save := func(text string, isSeen func(document.State) bool) {
		must(0, os.WriteFile("Drift.rule", []byte(text), 0o600))
		for deadline := time.Now().Add(time.Minute); !isSeen(d.State()); desk.Sync() {
			if time.Now().After(deadline) {
				t.Fatalf("nothing came of saving %q", text)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
	d.Do(document.Step{Generations: 5})
	desk.ExpectCells(d, "5,0")

	save(driftHead+"0,1\n", func(s document.State) bool { return strings.Contains(s.ConfigError, "line 7") })
	save(driftHead+"0011\n@COLORS\n1 0 0 255\n", func(s document.State) bool {
		return s.ConfigError == "" && slices.Equal(s.View.Colors, []view.Color{0x0000ff})
	})
	d.Do(document.Step{Generations: 2})
	desk.ExpectCells(d, "3,0")
}

func TestATypedRuleBringsItsColorsAndUndoTakesThemAway(t *testing.T) {
	desk := newDesk(t)
	d := desk.Open("blinker", noFlags)
	for _, c := range []struct {
		command document.Command
		colors  int
	}{{document.SetRuleText{Text: "LifeHistory"}, 6}, {document.Undo{}, 0}} {
		d.Do(c.command)
		desk.Sync()
		if got := len(d.State().View.Colors); got != c.colors {
			t.Errorf("after %T the view has %d colors", c.command, got)
		}
	}
}

func TestMarkedCellsStayAliveUnderThePlainRule(t *testing.T) {
	desk := newDesk(t)
	must(0, os.WriteFile("p.rle", []byte("x = 5, y = 1, rule = LifeHistory\nABCDE!"), 0o600))
	d := desk.Open("p.rle", desk.Overrides())
	desk.ExpectCells(d, "0,0 1,0 2,0 3,0 4,0")
	d.Do(document.SetRuleText{Text: "Life"})
	desk.ExpectCells(d, "0,0 2,0 4,0")
}
