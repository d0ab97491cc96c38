//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document/documenttest"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/display"
	"github.com/voxlife/voxlife/render3d/view"
)

// A hand clicks panels that are drawn with no window.
type hand struct {
	*testing.T
	*Panels
	bench  *workbench.Workbench
	window image.Point
}

func newHand(t *testing.T, source string, scale float64) *hand {
	runtime.LockOSThread()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	context, err := display.Headless()
	check(err)
	t.Cleanup(context.Close)
	renderer, err := render3d.New(context.Lookup)
	check(err)
	config, err := configs.LoadEmbedded(source)
	check(err)
	clipboard := new(documenttest.Clipboard)
	options := workbench.Options{Clipboard: clipboard, Wake: func() {}, StateDir: t.TempDir()}
	options.World.Threads = 1 // more would only spin beside such small worlds
	bench, err := workbench.New(config, "", options)
	check(err)
	t.Cleanup(func() { bench.Close() })
	host := Host{clipboard, func() float64 { return scale }, renderer.Texture, func() {}}
	h := &hand{t, New(bench, host), bench, image.Pt(int(800*scale), int(600*scale))}
	t.Cleanup(h.Close)
	imgui.CurrentIO().SetConfigErrorRecoveryEnableAssert(true) // a misuse that the window would pass over is a panic
	h.feed()
	return h
}

func (h *hand) doc() document.State { return h.bench.State().Document }

// feed gives each event time to take effect. It draws only the last frame, since a software renderer is slow.
func (h *hand) feed(events ...display.Event) {
	for _, e := range append(events, display.Event{Kind: display.Exposed}) {
		h.Feed(e)
		for range 3 {
			h.bench.Resize(h.Layout(h.window, time.Second/10))
			h.bench.Sync()
		}
	}
	h.Render()
}

// pointAt moves the pointer to a control, a share of the way across it.
func (h *hand) pointAt(label string, share float64) {
	h.Helper()
	place, ok := h.ui.places[label]
	if !ok || !place.In(image.Rectangle{Max: h.window}) {
		h.Fatalf("%q is not in sight: %v", label, place)
	}
	x := float64(place.Min.X) + share*float64(place.Dx())
	h.feed(display.Event{Kind: display.Moved, X: x, Y: float64(place.Min.Y+place.Max.Y) / 2})
}

var buttonDown, buttonUp = display.Event{Kind: display.Clicked, Down: true}, display.Event{Kind: display.Clicked}

func (h *hand) clickAt(label string, share float64) {
	h.Helper()
	h.pointAt(label, share)
	h.feed(buttonDown, buttonUp)
}

func (h *hand) click(labels ...string) {
	h.Helper()
	for _, label := range labels {
		h.clickAt(label, 0.3)
	}
}

func (h *hand) enter(text string) {
	h.feed(
		display.Event{Kind: display.Typed, Text: text},
		display.Event{Kind: display.Pressed, Key: "Enter", Down: true},
		display.Event{Kind: display.Pressed, Key: "Enter"},
	)
}

func same[T comparable](h *hand, what string, got, want T) {
	h.Helper()
	if got != want {
		h.Fatalf("%s is %v, want %v; messages: %v", what, got, want, h.bench.Messages())
	}
}

func TestTransportAtBothDensities(t *testing.T) {
	for name, scale := range map[string]float64{"plain": 1, "dense": 2} {
		t.Run(name, func(t *testing.T) {
			h := newHand(t, "conway", scale)
			h.click("Step", "Step", "Step", "Step back")
			same(h, "the generation", h.doc().Generation, 2)
			h.clickAt("##timeline", 0.01)
			same(h, "the generation", h.doc().Generation, 0)
			h.clickAt("##speed", 0.01)
			same(h, "the speed", h.doc().View.Speed, 0.5)
			h.click("Start")
			_, hasStart := h.ui.places["Start"]
			same(h, "running, with no Start button,", h.doc().Running && !hasStart, true)
			h.click("Stop", "3D")
			same(h, "stopped in 3D", !h.doc().Running && h.doc().Topology.Dims() == 3, true)
		})
	}
}

func TestRuleControls(t *testing.T) {
	h := newHand(t, "conway", 1)
	h.click("6##Birth", "2##Survive")
	same(h, "the rule", h.doc().RuleName(), "B36/S3")
	h.click("##Neighborhood", "hex")
	same(h, "the rule", h.doc().RuleName(), "B36/S3H")
	h.click("##rule")
	h.enter("345/2/4")
	same(h, "the rule", h.doc().RuleName(), "B2/S345/C4")
	h.click("tab Presets", "##preset")
	h.enter("bugs")
	h.click("tile bugs")
	same(h, "the rule", h.doc().RuleName(), "R5,C2,S33-57,B34-45")
}

func TestResizingAsksBeforeCuttingCellsOff(t *testing.T) {
	h := newHand(t, "gun-walls", 1)
	h.click("tab World", "##size x")
	h.enter("20")
	h.click("##boundary y", "mirror", "Apply", "Cancel")
	same(h, "the world", h.doc().Topology.String(), "64x48, dead")
	h.click("Apply", "Cut them off")
	same(h, "the world", h.doc().Topology.String(), "20x48, dead/mirror")
	same(h, "the population", h.doc().Population.Int64(), 28)
}

func TestPaletteCensusAndSaving(t *testing.T) {
	t.Chdir(t.TempDir())
	h := newHand(t, "block", 1)
	h.click("tab Cells", "Select all", "Clear", "tab Patterns", "##search")
	h.enter("pulsar")
	h.click("tile pulsar", "tab Cells", "Census", "1 × pulsar")
	same(h, "following", h.bench.State().Following, true)
	h.click("menu File", "item Save as...")
	h.enter("100%s.rle")
	_, err := os.Stat("100%s.rle")
	same(h, "the saved file's error", err, nil)
}

func TestSlicesAndAxesInFourDimensions(t *testing.T) {
	h := newHand(t, "hypercube", 1)
	h.click("tab View", "x##cut")
	h.clickAt("##slice w", 0.99)
	lens := h.bench.State().Lens
	same(h, "what is visible", lens.Visible().Min.Join(4, ","), "0,-12,-12,11")
	h.click("##axis 1", "w")
	same(h, "the axes", h.doc().View.Axes, [3]int{0, 2, 3})
}

func TestTheViewPanelChangesOnlyWhatIsClicked(t *testing.T) {
	h := newHand(t, "conway", 1)
	want := h.doc().View
	h.click("tab View", "Grid", "light", "##Color", "age")
	want.Grid = !want.Grid
	want.Background = view.Light
	want.Color = view.ByAge
	same(h, "the view", h.doc().View.Settings(2).TOML(), want.Settings(2).TOML())
}

func TestSowingUsesTheSoupThatWasTyped(t *testing.T) {
	h := newHand(t, "gun-walls", 1)
	h.click("tab World")
	h.clickAt("##Soup density", 0.999)
	h.click("##Soup size0")
	h.enter("5")
	h.click("Start this soup")
	same(h, "the population", h.doc().Population.Int64(), 5*48)
}

func TestTheFileDialogListsFoldersAndCanBeCanceled(t *testing.T) {
	t.Chdir(t.TempDir())
	h := newHand(t, "block", 1)
	same(h, "the error", os.Mkdir("inner", 0o700), nil)
	same(h, "the error", os.WriteFile("inner/row.rle", []byte("x = 3, y = 1\n3o!"), 0o600), nil)
	h.click("menu File", "item Open...", "Cancel")
	same(h, "the dialog", h.bench.Dialog(), workbench.NoDialog)
	h.click("menu File", "item Open...", "inner/", "row.rle", "Open")
	same(h, "the population", h.doc().Population.Int64(), 3)
}
