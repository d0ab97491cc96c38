//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/display"
)

type clipboard struct{ text string }

func (c *clipboard) Clipboard() string        { return c.text }
func (c *clipboard) SetClipboard(text string) { c.text = text }

// A hand clicks panels that are drawn with no window.
type hand struct {
	*testing.T
	*Panels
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
	b, err := workbench.New(config, "", workbench.Options{Clipboard: new(clipboard), Wake: func() {}})
	check(err)
	t.Cleanup(b.Close)
	host := Host{new(clipboard), func() float64 { return scale }, renderer.Texture, func() {}}
	h := &hand{t, New(b, host), image.Pt(int(800*scale), int(600*scale))}
	t.Cleanup(h.Close)
	h.feed()
	return h
}

func (h *hand) feed(events ...display.Event) {
	for _, e := range append(events, display.Event{Kind: display.Exposed}) {
		h.Feed(e)
		for range 3 {
			h.b.Resize(h.Layout(h.window, time.Second/10))
			h.Render()
			h.b.Sync()
		}
	}
}

func (h *hand) clickAt(label string, share float64) {
	h.Helper()
	place, ok := h.places[label]
	if !ok || !place.In(image.Rectangle{Max: h.window}) {
		h.Fatalf("%q is not in sight: %v", label, place)
	}
	h.feed(display.Event{Kind: display.Moved, X: float64(place.Min.X) + share*float64(place.Dx()), Y: float64(place.Min.Y+place.Max.Y) / 2},
		display.Event{Kind: display.Clicked, Down: true}, display.Event{Kind: display.Clicked})
}

func (h *hand) click(labels ...string) {
	h.Helper()
	for _, label := range labels {
		h.clickAt(label, 0.3)
	}
}

func (h *hand) enter(text string) {
	h.feed(display.Event{Kind: display.Typed, Text: text},
		display.Event{Kind: display.Pressed, Key: "Enter", Down: true}, display.Event{Kind: display.Pressed, Key: "Enter"})
}

func same[T comparable](h *hand, what string, got, want T) {
	if h.Helper(); got != want {
		h.Fatalf("%s is %v, want %v; notice: %s", what, got, want, h.b.Notice.Text)
	}
}

func TestTransportAtBothDensities(t *testing.T) {
	for name, scale := range map[string]float64{"plain": 1, "dense": 2} {
		t.Run(name, func(t *testing.T) {
			h := newHand(t, "conway", scale)
			h.click("Step", "Step", "Step", "Step back")
			same(h, "the generation", h.b.Status.Generation, 2)
			h.clickAt("##timeline", 0.01)
			same(h, "the generation", h.b.Status.Generation, 0)
			h.clickAt("##speed", 0.01)
			same(h, "the speed", h.b.View.Speed, 0.5)
			h.click("Start")
			_, hasStart := h.places["Start"]
			same(h, "running, with no Start button,", h.b.Running && !hasStart, true)
			h.click("Stop", "3D")
			same(h, "stopped in 3D", !h.b.Running && h.b.Status.Topology.Dims() == 3, true)
		})
	}
}

func TestRuleControls(t *testing.T) {
	h := newHand(t, "conway", 1)
	h.click("6##Birth", "2##Survive")
	same(h, "the rule", h.b.RuleName(), "B36/S3")
	h.click("##Neighborhood", "hex")
	same(h, "the rule", h.b.RuleName(), "B36/S3H")
	h.click("##rule")
	h.enter("345/2/4")
	same(h, "the rule", h.b.RuleName(), "B2/S345/C4")
	h.click("tile bugs", "Discard")
	same(h, "the rule", h.b.RuleName(), "R5,C2,S33-57,B34-45")
}

func TestResizingAsksBeforeCuttingCellsOff(t *testing.T) {
	h := newHand(t, "gun-walls", 1)
	h.click("tab World", "##size x")
	h.enter("20")
	h.click("##boundary y", "mirror", "Apply", "Cancel")
	same(h, "the world", h.b.Status.Topology.String(), "64x48, dead")
	h.click("Apply", "Cut them off")
	same(h, "the world", h.b.Status.Topology.String(), "20x48, dead/mirror")
	same(h, "the population", h.b.Status.Population.Int64(), 28)
}

func TestPaletteCensusAndSaving(t *testing.T) {
	t.Chdir(t.TempDir())
	h := newHand(t, "block", 1)
	h.click("tab Cells", "Select all", "Clear", "tab Patterns", "##search")
	h.enter("pulsar")
	h.click("tile pulsar", "tab Cells", "Census", "1 × pulsar")
	same(h, "following", h.b.Following, true)
	h.click("menu File", "item Save as...")
	h.enter("100%s.rle")
	_, err := os.Stat("100%s.rle")
	same(h, "the saved file's error", err, nil)
}

func TestSlicesAndAxesInFourDimensions(t *testing.T) {
	h := newHand(t, "hypercube", 1)
	h.click("tab View", "x##cut")
	h.clickAt("##slice w", 0.99)
	lens := h.b.Lens()
	same(h, "what is visible", lens.Visible().Min.Join(4, ","), "0,-12,-12,11")
	h.click("##axis 1", "w")
	same(h, "the axes", h.b.View.Axes, [3]int{0, 2, 3})
}
