//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/render3d/display"
)

func TestEveryControlSaysWhatItDoes(t *testing.T) {
	for _, source := range []string{"conway", "hypercube", "forest-fire", "orbium"} {
		t.Run(source, func(t *testing.T) {
			h := newHand(t, source, 1)
			h.ui.thumbnails.stop() // each would run a world
			h.click("Draw", "tab Cells", "Select all")
			for _, label := range []string{
				"tab Rule", "tab Presets", "tab World", "tab Patterns", "Folders",
				"tab View", "tab Photo", "tab Cells", "menu File",
			} {
				h.click(label)
				for control := range h.ui.places {
					tip := h.ui.tips.texts[control]
					if isMenu := strings.HasPrefix(control, "menu "); !isMenu && (tip == "" || tip[0] == '\n') {
						t.Errorf("after %s, %q has the tooltip %q", label, control, tip)
					}
				}
			}
		})
	}
}

func TestATooltipIsDrawnOnceItIsDue(t *testing.T) {
	h := newHand(t, "conway", 1)
	before := imgui.CurrentDrawData().TotalVtxCount()
	h.pointAt("Step", 0.5)
	h.ui.tips.since = time.Time{}
	h.feed()
	same(h, "drawn, and no longer waited for,", imgui.CurrentDrawData().TotalVtxCount() > before && !h.Busy(), true)
}

func TestDraggingAcrossCountsSetsOrClearsARange(t *testing.T) {
	h := newHand(t, "cube", 1)
	h.click("##rule")
	h.enter("B4/S4")
	for _, drag := range [][3]string{{"6", "13", "B4/S4,6-13"}, {"11", "8", "B4/S4,6,7,12,13"}} {
		h.pointAt(drag[0]+"##Survive", 0.5)
		h.feed(buttonDown)
		h.pointAt(drag[1]+"##Survive", 0.5)
		h.feed(buttonUp)
		same(h, "the rule", h.doc().RuleName(), drag[2])
	}
}

func TestAFormulaIsEditedWithItsFaultInPlace(t *testing.T) {
	h := newHand(t, "gun-walls", 1)
	panel := new(rulePanel)
	h.tabs = []tab{{"Rule", "", panel.draw, nil}}
	h.click("Write as a formula", "##formula")
	h.press(ctrl, "A", "")
	h.press(display.Modifiers{}, "", "self or chance(p)")
	same(h, "the fault's column", panel.formula.fault.Column, len("self or chance(p"))
	h.click("Apply##formula")
	same(h, "edited, by a formula with a fault,", h.doc().Edited, false)

	h.click("##new param")
	h.enter("p = 0.5")
	h.click("Apply##formula")
	same(h, "the formula", h.ui.facts.formula, "self or chance(p)")
	same(h, "edited", h.doc().Edited, true)

	h.pointAt("##param p", 0.6)
	h.feed(buttonDown)
	h.pointAt("##param p", 0.8)
	h.pointAt("##param p", 0.999)
	h.feed(buttonUp)
	same(h, "the param", h.ui.facts.params[0].Value, 1)
	h.click("menu Edit", "item Undo")
	same(h, "the param, after one undo,", h.ui.facts.params[0].Value, 0.5)
}

func TestAParamTakesOnlyANumberAndARealOneStaysReal(t *testing.T) {
	h := newHand(t, "forest-fire", 1)
	want := h.ui.facts.params[0]
	h.click("##value " + want.Name)
	h.press(display.Modifiers{}, "Backspace", "")
	h.enter("")
	same(h, "the param, after an empty field,", h.ui.facts.params[0], want)
	h.click("##value " + want.Name)
	h.enter("1")
	same(h, "the param", h.ui.facts.params[0], explore.Param{Name: want.Name, Value: 1})
}

func TestThePenShowsStatesByName(t *testing.T) {
	h := newHand(t, "forest-fire", 1)
	h.click("Draw", "     "+h.ui.facts.stateNames[2]+"##state2", "Ball", "y##mirror")
	want := tools.Brush{State: 2, Shape: tools.Ball}
	want.Mirrors[1] = true
	same(h, "the brush", h.bench.State().Brush, want)
	same(h, "in the way of the world", h.Blocking(), true)
}

func TestTypingAGeneration(t *testing.T) {
	h := newHand(t, "glider", 1)
	for _, typed := range []string{"10,000", "1,5"} {
		h.click("##generation")
		h.enter(typed)
		same(h, "the generation", h.doc().Generation, 10_000)
	}
	same(h, "refused", h.bench.Messages()[0].IsError, true)
}

func TestEscClosesAMenuAndNothingElse(t *testing.T) {
	h := newHand(t, "glider", 1)
	for _, menu := range []string{"menu File", "Compare", "##Neighborhood"} {
		h.click(menu)
		taken := h.Feed(display.Event{Kind: display.Pressed, Key: "Esc", Down: true})
		same(h, "the key, taken by "+menu+",", taken, true)
		h.feed()
		same(h, menu+" open", h.Blocking(), false)
	}
}

func TestTheGalleryStaysStillAndListsWhatIsKept(t *testing.T) {
	h := newHand(t, "conway", 1)
	h.click("tab Presets")
	first := "tile " + explore.Presets()[0].Source
	before := h.ui.places[first]
	h.click(first)
	same(h, "the tile's place, once a volume is open,", h.ui.places[first], before)
	h.click("Keep")
	h.click("tile "+h.bench.State().Exploration.KeptPath, "Kept")
	same(h, "the dialog", h.bench.Dialog(), workbench.QuestionDialog)
}

func TestAFolderOpensAPatternWhoseCommentsCanBeRead(t *testing.T) {
	dir := t.TempDir()
	text := []byte("#N Three in a row\n#C It blinks.\nx = 3, y = 1\n3o!")
	h := newHand(t, "block", 1)
	same(h, "the error", os.WriteFile(filepath.Join(dir, "row.rle"), text, 0o600), nil)
	panel := new(patternsPanel)
	panel.folder.Dir = dir
	h.tabs = []tab{{"Patterns", "", panel.draw, nil}}
	h.feed()
	h.click("Folders", "row.rle", "About this world...")
	same(h, "the title", h.bench.Title(), "Three in a row (row.rle) - Voxlife")
	same(h, "the comments", strings.Join(h.doc().About(), "|"), "It blinks.")
	same(h, "the dialog", h.bench.Dialog(), workbench.AboutDialog)
}

func TestNoKeyLeavesTheFormulaAsItIsWrappedAnew(t *testing.T) {
	h := newHand(t, "forest-fire", 1)
	h.click("##formula")
	for i := range 5 {
		h.Layout(image.Pt(1920, 600), time.Second/60) // which widens the panel
		if !h.Feed(display.Event{Kind: display.Typed, Text: " "}) {
			t.Fatalf("key %d would have been a shortcut", i)
		}
	}
}
