package workbench

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
)

// fillMemory steps the focused world under a rule that fills whatever it is given, until that fails.
func (u *user) fillMemory() {
	u.tell(document.SetRuleText{Text: "B1/S1"})
	u.Sync()
	for !u.notice().IsError {
		u.tell(document.Step{Generations: 256})
		u.Sync()
	}
}

// expectWithin closes the workbench, and checks that it ran out of memory with all its worlds inside the limit.
func (u *user) expectWithin(limit int64, worlds int) {
	u.Helper()
	u.Close()
	used := int64(0)
	for _, d := range u.documents.list {
		used += d.Wait().World().Memory()
	}
	if len(u.documents.list) != worlds || used > limit || !strings.Contains(u.notice().Text, "memory") {
		u.Errorf("%d worlds take %d bytes of %d; notice: %q", len(u.documents.list), used, limit, u.notice().Text)
	}
}

func onBits(o *Options) { o.World.Engine = "bits" }

func TestBothWorldsShareOneMemoryLimit(t *testing.T) {
	const limit = 3 << 20
	u := newUser(t, "", soupOf("B4/S4", "200x200x200", 0.3), withMemory(limit), onBits)
	u.keys("Tab")
	u.fillMemory()
	u.expectWithin(limit, 2)
}

func TestThreeWorldsShareOneMemoryLimit(t *testing.T) {
	const limit = 6 << 20
	soup := soupOf("B4/S4", "200x200x200", 0.3)
	u := newUser(t, "", soup, withMemory(limit), onBits)
	u.openBeside("", soup)
	u.keys("Tab")
	u.fillMemory()
	u.expectWithin(limit, 3)
}

// threeOnShow has two empty planes and a volume in the split layout, which makes four viewports.
func threeOnShow(t *testing.T) (u *user, documents []*document.Document) {
	u = newUser(t, "", emptyPlane)
	documents = []*document.Document{u.focused(), u.openBeside("", emptyPlane), u.openBeside("cube", noFlags)}
	u.grid.Show(documents[0], documents[1:]...)
	u.Send(Act(documents[2].ID(), "view.layout"))
	u.Sync()
	return u, documents
}

func TestThreeDocumentsAreDrawnAndRunSideBySide(t *testing.T) {
	u, documents := threeOnShow(t)
	pictures := u.Pictures()
	if len(pictures) != 4 {
		t.Fatalf("there are %d pictures", len(pictures))
	}
	for i, picture := range pictures {
		if picture.Scene == nil || picture.Scene.Width != picture.Area.Dx() || picture.Focused != (i == 0) {
			t.Errorf("picture %d is %+v", i, picture)
		}
	}
	for _, d := range documents {
		u.Send(Act(d.ID(), "run.toggle"))
	}
	for _, d := range documents {
		u.waitFor("each world to run", func() bool { return d.State().Generation > 0 })
	}
}

func TestAPressGivesTheFocusAndItsStrokeStaysInOneDocument(t *testing.T) {
	u, documents := threeOnShow(t)
	first, second := u.Pictures()[0].Area, u.Pictures()[1].Area
	u.rush("D")
	u.PointerMoved(float64(second.Min.X+second.Max.X)/2+1, float64(second.Min.Y+second.Max.Y)/2+1, true)
	u.Press(tools.UseTool)
	u.PointerMoved(float64(first.Min.X+first.Max.X)/2, float64(first.Min.Y+first.Max.Y)/2, true)
	u.Release()
	if u.focused() != documents[1] {
		t.Fatal("the focus is not where the press was")
	}
	u.expect("0,0")
	if strays := documenttest.Cells(t, documents[0]); strays != "" {
		t.Errorf("the first world has %s", strays)
	}
}

func TestOpeningReplacesOneOfThreeInItsPlace(t *testing.T) {
	u, documents := threeOnShow(t)
	u.Send(openPreset("hypercube"))
	u.Sync()
	pictures := u.Pictures()
	if len(u.documents.list) != 3 || !documents[2].IsClosed() || len(pictures) != 3 || !pictures[2].Focused {
		t.Errorf("there are %d documents, and the pictures are %+v", len(u.documents.list), pictures)
	}
}

func TestQuittingAsksAboutEachOfThreeDocuments(t *testing.T) {
	u, documents := threeOnShow(t)
	for _, d := range documents {
		u.Send(Act(d.ID(), "edit.clear-all"))
	}
	u.keys("Ctrl+Q 2 2")
	if u.ShouldClose() {
		t.Fatal("it quit after two answers")
	}
	u.keys("2")
	if !u.ShouldClose() {
		t.Errorf("it asks %q", u.State().Question.Text)
	}
}
