package tools

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/viewport"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A rig is a hand over an empty world.
type rig struct {
	*Hand
	desk     *documenttest.Desk
	document *document.Document
}

func newRig(t *testing.T, rule, size string) *rig {
	desk := documenttest.NewDesk(t)
	d := desk.Open("", configs.Overrides{Rule: rule, Size: size})
	r := &rig{Hand: NewHand(viewport.NewGrid(image.Rect(0, 0, 640, 480), d), desk.Services), desk: desk, document: d}
	r.settle()
	return r
}

func (r *rig) settle() {
	for range 2 {
		r.grid.Update(false)
		r.desk.Sync()
	}
}

// point moves the pointer to the middle of a cell at z = 0.
func (r *rig) point(x, y float64) {
	lens := r.grid.Focused().Main().Lens()
	px, py, _ := lens.Pixel(lens.Relative(space.Point{}).Add(mgl64.Vec3{x + 0.5, y + 0.5, 0.5}))
	r.MoveTo(px, py, true)
}

func (r *rig) drag(x0, y0, x1, y1 float64) {
	r.point(x0, y0)
	r.Press(UseTool)
	r.point(x1, y1)
	r.Release()
}

func decode(t *testing.T, text string) *patterns.Pattern {
	p, err := patterns.Decode(strings.NewReader(text), space.NoLimit)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheBrushDrawsOnlyStatesThatTheRuleHas(t *testing.T) {
	r := newRig(t, "B2/S/C3", "16x16")
	r.SetTool(Draw)
	r.SetBrush(Brush{State: 9})
	r.drag(0, 0, 2, 0)
	r.desk.ExpectCells(r.document, "0,0 1,0 2,0")
	if cell, state, ok := r.Hovered(); !ok || state != 2 || cell != (space.Point{2, 0}) {
		t.Errorf("the pointer is over %v, which is %d", cell, state)
	}
}

func TestAStrokeThatWasUndoneMidwayDrawsNoMore(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	r.SetTool(Draw)
	r.point(0, 0)
	r.Press(UseTool)
	r.document.Do(document.Undo{})
	r.point(3, 0)
	r.Release()
	r.desk.ExpectCells(r.document, "")
}

func TestNothingIsDrawnThroughAPanel(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	r.SetTool(Draw)
	r.MoveTo(320, 240, false)
	r.Press(UseTool)
	r.Release()
	r.desk.ExpectCells(r.document, "")
}

func TestASelectionGoesRightThroughAVolumeUnlessThatIsCut(t *testing.T) {
	r := newRig(t, "4555", "16x16x16")
	r.SetTool(Select)
	for _, want := range []space.Box{
		{Min: space.Point{0, 0, -8}, Max: space.Point{2, 1, 7}},
		{Max: space.Point{2, 1, 0}},
	} {
		r.document.Do(document.Select{Box: space.NoBox()})
		r.drag(2, 1, 0, 0)
		if got := r.document.State().Selection; got != want {
			t.Errorf("the selection is %v, want %v", got, want)
		}
		r.grid.Focused().Adjust(func(lens *view.Lens) { lens.Slices[2].Cut = true })
	}
}

func TestTheCameraGripsWorkWithAnyTool(t *testing.T) {
	r := newRig(t, "4555", "16x16x16")
	r.SetTool(Draw)
	before := r.document.State().View
	for _, grip := range []Grip{Orbit, Pan} {
		r.MoveTo(320, 240, true)
		r.Press(grip)
		r.MoveTo(420, 240, true)
		r.Release()
	}
	r.desk.ExpectCells(r.document, "")
	if after := r.document.State().View; after.Yaw == before.Yaw || after.Center == before.Center {
		t.Errorf("the camera went from %+v to %+v", before.Camera, after.Camera)
	}
}

func TestASculptureCannotBeDrawnOn(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	r.grid.Focused().SetLayout(view.SpaceTime)
	r.settle()
	r.SetTool(Draw)
	r.MoveTo(320, 240, true)
	r.Press(UseTool)
	r.Release()
	r.desk.ExpectCells(r.document, "")
	if notice := r.board.Notice().Text; !strings.Contains(notice, "cannot be edited") {
		t.Errorf("the notice is %q", notice)
	}
}

func TestAFlatPatternIsLaidOnTheSlicePlaneAndTurnsThere(t *testing.T) {
	r := newRig(t, "4555", "16x16x16")
	r.grid.Focused().Adjust(func(lens *view.Lens) { lens.Yaw, lens.Pitch = 80, 10 })
	r.document.Do(document.Select{Box: space.Box{}})
	r.Place(r.document, decode(t, "x = 3, y = 1\n3o!"))
	r.desk.ExpectCells(r.document, "0,0,0 0,1,0 0,2,0")
	r.document.Do(document.Select{Box: r.document.State().Bounds})
	r.Turn(r.document, Clockwise)
	r.desk.ExpectCells(r.document, "0,1,-1 0,1,0 0,1,1")
}

func TestADraggedPatternIsDroppedOnlyOverTheWorld(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	row := decode(t, "x = 3, y = 1\n3o!")
	r.Pick(r.document, row, true)
	r.MoveTo(320, 240, false)
	r.Release()
	if r.IsFloating() {
		t.Error("it floats on after the button is let go")
	}
	r.Pick(r.document, row, true)
	r.point(4, 4)
	main := r.grid.Focused().Main()
	if marks := r.Marks(main, &main.Scene().Lens); len(marks) != 4 || marks[0].Box.Min != (space.Point{3, 4}) {
		t.Errorf("its box and cells are marked as %v", marks)
	}
	r.Release()
	r.desk.ExpectCells(r.document, "3,4 4,4 5,4")
}

func TestPatternsThatDoNotFitAreRefusedWithTheReason(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	for text, want := range map[string]string{
		"x = 1, y = 1, z = 2\no/o!":     "that is a 3D pattern",
		"x = 1, y = 1\nb!":              "has no cells",
		"x = 1, y = 1, rule = /2/3\nB!": "has state 2",
	} {
		r.Pick(r.document, decode(t, text), true)
		if r.IsFloating() || !strings.Contains(r.board.Notice().Text, want) {
			t.Errorf("for %q the notice is %q", text, r.board.Notice().Text)
		}
	}
}

func TestThePalettePutsTheRulesOwnPatternsFirst(t *testing.T) {
	r := newRig(t, "4555", "16x16x16")
	has := func(entries []patterns.Entry, key string) bool {
		return slices.ContainsFunc(entries, func(e patterns.Entry) bool { return e.Key == key })
	}
	suited, others := Palette(r.document.State(), "GLIDER spaceship")
	if !has(suited, "4555-glider") || !has(others, "glider") || has(others, "block") {
		t.Errorf("%d patterns suit the rule, and %d do not", len(suited), len(others))
	}
}

func TestThePaletteOffersAShipUnderEachRuleThatListsIt(t *testing.T) {
	for _, entry := range patterns.Library() {
		for _, text := range entry.ListedUnder() {
			rule, _, err := rules.Parse(text, entry.Dims)
			if err != nil {
				t.Fatal(err)
			}
			var state document.State
			state.Topology, state.Rule = space.Infinite(entry.Dims), rule
			suited, _ := Palette(state, entry.Key)
			i := slices.IndexFunc(suited, func(e patterns.Entry) bool { return e.Key == entry.Key })
			if i < 0 || !suits(state, suited[i].Pattern) {
				t.Errorf("%s is not offered for %s", entry.Key, text)
			}
		}
	}
}

func TestEachShapeAndItsMirrorImages(t *testing.T) {
	for _, c := range []struct {
		brush Brush
		to    [2]float64
		want  string
	}{
		{Brush{Shape: Line}, [2]float64{4, 4}, "2,2 3,3 4,4"},
		{Brush{Shape: Box}, [2]float64{3, 1}, "2,1 3,1 2,2 3,2"},
		{Brush{Shape: Box}, [2]float64{2, 5.6}, "2,2 2,3 2,4"}, // past the world's edge
		{Brush{Shape: Ball}, [2]float64{3, 2}, "1,1 2,1 3,1 1,2 2,2 3,2 1,3 2,3 3,3"},
		{Brush{Mirrors: [space.MaxDims]bool{true}}, [2]float64{3, 2}, "-4,2 -3,2 2,2 3,2"},
		{Brush{Shape: Line, Mirrors: [space.MaxDims]bool{true, true}}, [2]float64{2, 2}, "-3,-3 2,-3 -3,2 2,2"},
	} {
		r := newRig(t, "Life", "10x10")
		c.brush.State = 1
		r.SetBrush(c.brush)
		r.SetTool(Draw)
		r.drag(2, 2, c.to[0], c.to[1])
		r.desk.ExpectCells(r.document, c.want)
		r.SetTool(Erase)
		r.drag(2, 2, c.to[0], c.to[1])
		r.desk.ExpectCells(r.document, "")
	}
}

func TestABoxAndABallInAVolumeAreSolid(t *testing.T) {
	for shape, want := range map[Shape]space.Point{Box: {4, 3, 3}, Ball: {7, 7, 7}} {
		r := newRig(t, "4555", "16x16x16")
		r.SetBrush(Brush{State: 1, Shape: shape})
		r.SetTool(Draw)
		r.drag(0, 0, 3, 2)
		r.desk.Sync()
		if size := r.document.State().Bounds.Size(); !slices.Equal(size[:3], want[:3]) {
			t.Errorf("shape %d has the size %v", shape, size)
		}
	}
}

func TestAShapeThatIsGivenUpDrawsNothing(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	r.SetBrush(Brush{State: 1, Shape: Box})
	r.SetTool(Draw)
	r.point(0, 0)
	r.Press(UseTool)
	r.point(3, 3)
	if !r.LetGo() {
		t.Error("there was nothing to give up")
	}
	r.Release()
	r.desk.ExpectCells(r.document, "")
}

func TestASelectionIsDraggedAndNudgedAsFarAsTheEdge(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	r.SetTool(Draw)
	r.drag(0, 0, 3, 0)
	r.SetTool(Select)
	r.drag(0, 0, 1, 1)
	r.drag(1, 1, 6, 3)
	r.desk.ExpectCells(r.document, "2,0 3,0 5,2 6,2")
	for range 3 {
		NudgeSelection(r.grid.Focused(), 1, 0)
	}
	NudgeSelection(r.grid.Focused(), 0, -1)
	r.desk.ExpectCells(r.document, "2,0 3,0 6,1 7,1")
	r.drag(7, 2, 7, 2)
	if got := r.document.State().Selection; got != edit.CellBox(space.Point{7, 2}) {
		t.Errorf("a click inside the selection leaves it as %v", got)
	}
}

func TestAShipShowsItsHeadingAsItIsTurned(t *testing.T) {
	r := newRig(t, "Life", "16x16")
	r.point(0, 0)
	heading := func() space.Point {
		r.desk.Sync()
		return r.pointerMarks()[0].Heading
	}
	r.Pick(r.document, decode(t, "x = 3, y = 3\nbo$2bo$3o!"), false)
	first := heading()
	r.Turn(r.document, FlipAcross)
	flipped := heading()
	r.Pick(r.document, decode(t, "x = 3, y = 1\n3o!"), false)
	if still := heading(); first != (space.Point{1, 1}) || flipped != (space.Point{-1, 1}) || still != (space.Point{}) {
		t.Errorf("a glider heads %v, its mirror image %v, and a blinker %v", first, flipped, still)
	}
}

func TestAPatternOffersToBringItsRule(t *testing.T) {
	for answer, want := range []string{"B2/S/C3", "B3/S23"} {
		r := newRig(t, "Life", "16x16")
		r.Pick(r.document, decode(t, "x = 2, y = 1, rule = /2/3\nAB!"), false)
		r.board.Answer(answer)
		r.desk.Sync()
		if got := r.document.State().RuleName(); got != want || r.IsFloating() != (answer == 0) {
			t.Errorf("after answer %d the rule is %s, and floating is %v", answer, got, r.IsFloating())
		}
	}
}
