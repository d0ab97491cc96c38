package workbench

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	noFlags    = configs.Overrides{}
	emptyPlane = configs.Overrides{Rule: "Life", Size: "32x32"}
)

func soupOf(rule, size string, density float64) configs.Overrides {
	return configs.Overrides{Rule: rule, Size: size, Soup: &density}
}

func libraryPattern(key string) *patterns.Pattern {
	library := patterns.Library()
	return library[slices.IndexFunc(library, func(e patterns.Entry) bool { return e.Key == key })].Pattern
}

func openPreset(key string) Command { return OpenExhibit(explore.Exhibit{Source: key}) }

// A user works a workbench as the window would.
type user struct {
	testing.TB
	*Workbench
	clipboard *documenttest.Clipboard
	stateDir  string
}

func newUser(t testing.TB, source string, overrides configs.Overrides, changes ...func(*Options)) *user {
	u := &user{TB: t, clipboard: new(documenttest.Clipboard)}
	options := Options{Clipboard: u.clipboard, Wake: func() {}, Overrides: overrides}
	for _, change := range changes {
		change(&options)
	}
	u.stateDir = options.StateDir
	u.Workbench = must(New(must(configs.Load(source, overrides)), source, options))
	t.Cleanup(func() { u.Close() })
	return u
}

func withStateIn(dir string) func(*Options) {
	return func(o *Options) { o.StateDir = dir }
}

func withMemory(bytes int64) func(*Options) {
	return func(o *Options) { o.World.MaxMemory = bytes }
}

// keys strikes keys, and waits for the result of each.
func (u *user) keys(keys string) {
	for key := range strings.FieldsSeq(keys) {
		u.Key(key, false)
		u.Sync()
	}
}

// rush strikes keys all within one frame, so that none can see the result of another.
func (u *user) rush(keys string) {
	for key := range strings.FieldsSeq(keys) {
		u.Key(key, false)
	}
}

// doc returns the state of the document that has the focus.
func (u *user) doc() document.State { return u.focused().State() }

func (u *user) notice() message.Notice { return u.services.Board.Notice() }

// tell sends a command to the document that has the focus.
func (u *user) tell(command document.Command) { u.Send(To(u.doc().ID, command)) }

// point moves the pointer to a place in the main picture, given along its axes.
func (u *user) point(x, y, z float64) {
	main := u.grid.Focused().Main()
	lens, corner := main.Lens(), main.Area().Min
	px, py, _ := lens.Pixel(lens.Relative(space.Point{}).Add(mgl64.Vec3{x, y, z}))
	u.PointerMoved(float64(corner.X)+px, float64(corner.Y)+py, true)
}

// xy is a cell at z = 0.
type xy [2]float64

// drag goes through the middles of cells, and waits for the result.
func (u *user) drag(cells ...xy) {
	for _, cell := range cells {
		u.point(cell[0]+0.5, cell[1]+0.5, 0.5)
		u.Press(tools.UseTool)
	}
	u.Release()
	u.Sync()
}

func (u *user) click() {
	u.Press(tools.UseTool)
	u.Release()
}

func (u *user) drawCell(x, y float64) {
	u.keys("D")
	u.drag(xy{x, y})
}

// cells waits for all work, and spells the cells of the document that has the focus.
func (u *user) cells() string {
	u.Helper()
	u.Sync()
	return documenttest.Cells(u, u.focused())
}

func (u *user) expect(want string) {
	u.Helper()
	if got := u.cells(); got != want {
		u.Fatalf("the cells are %q, want %q; notice: %s", got, want, u.notice().Text)
	}
}

func (u *user) waitFor(what string, isSo func() bool) {
	u.Helper()
	documenttest.WaitFor(u, what, u.Update, isSo)
}

// isTold reports whether a message on show has a text in it.
func (u *user) isTold(text string) bool {
	return slices.ContainsFunc(u.Messages(), func(n message.Notice) bool { return strings.Contains(n.Text, text) })
}

// saveAs goes through the file dialog, and does not wait for the result.
func (u *user) saveAs(name string) {
	u.rush("Ctrl+Shift+S")
	form := u.State().Browser.Form
	form.Name = name
	u.Send(FillBrowser(form))
	u.Send(AcceptBrowser())
}

// openBeside adds a document that replaces none.
func (u *user) openBeside(source string, overrides configs.Overrides) *document.Document {
	config := must(configs.Load(source, overrides))
	options := world.Options{Engine: "bits", MaxMemory: u.services.Budget.Spare()}
	d := document.Open(u.services, must(document.Prepare(config, options)))
	u.documents.add(d, "")
	return d
}
