//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/render3d/display"
)

// Panels draws a workbench's controls into the current context. There can be one at a time.
type Panels struct {
	ui    ui
	host  Host
	theme theme
	tabs  []tab
}

// New sets up the library.
func New(bench Bench, host Host) *Panels {
	imgui.SetCurrentContext(imgui.CreateContext())
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigInputTextCursorBlink(false) // blinking would keep a paused window drawing
	io.SetConfigErrorRecoveryEnableAssert(false)
	io.SetConfigMacOSXBehaviors(false) // the window reports Command as Ctrl already
	linkClipboard(host.Clipboard)
	opengl3.InitV("#version 330 core")
	return &Panels{
		ui:    ui{bench: bench, places: map[string]image.Rectangle{}, thumbnails: newThumbnails(host)},
		host:  host,
		theme: newTheme(),
		tabs:  newTabs(),
	}
}

// Close stops the background work. The library's own memory goes with the process:
// shutting its renderer down would unload OpenGL and leave dangling pointers into it.
func (p *Panels) Close() { p.ui.thumbnails.close() }

// editingKeys are those that a text field uses.
var editingKeys = map[string]imgui.Key{
	"Tab": imgui.KeyTab, "Enter": imgui.KeyEnter, "Esc": imgui.KeyEscape,
	"Backspace": imgui.KeyBackspace, "Delete": imgui.KeyDelete,
	"Home": imgui.KeyHome, "End": imgui.KeyEnd, "Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow,
	"A": imgui.KeyA, "C": imgui.KeyC, "V": imgui.KeyV, "X": imgui.KeyX, "Y": imgui.KeyY, "Z": imgui.KeyZ,
}

// usedButtons counts the left, right and middle buttons.
const usedButtons = 3

// Feed gives the panels an event, and reports whether it was a key that a text field took.
func (p *Panels) Feed(e display.Event) (taken bool) {
	io := imgui.CurrentIO()
	typing := io.WantTextInput()
	switch e.Kind {
	case display.Moved:
		io.AddMousePosEvent(float32(e.X), float32(e.Y))
	case display.Clicked:
		if e.Button < usedButtons {
			io.AddMouseButtonEvent(int32(e.Button), e.Down)
		}
	case display.Scrolled:
		io.AddMouseWheelEvent(float32(e.X), float32(e.Y))
	case display.Typed:
		if typing {
			io.AddInputCharactersUTF8(e.Text)
		}
		return typing
	case display.Pressed:
		feedKey(io, e)
		closesDialog := e.Key == "Esc" && p.ui.bench.Dialog() >= workbench.FileDialog
		return typing && !closesDialog
	}
	return false
}

func feedKey(io *imgui.IO, e display.Event) {
	io.AddKeyEvent(imgui.ModCtrl, e.Ctrl)
	io.AddKeyEvent(imgui.ModShift, e.Shift)
	io.AddKeyEvent(imgui.ModAlt, e.Alt) // Windows reports AltGr as Ctrl+Alt, and Ctrl alone would type nothing
	key, edits := editingKeys[e.Key]
	if !edits || e.Down && !io.WantTextInput() {
		return
	}
	io.AddKeyEvent(key, e.Down)
	// The library sees the modifiers as they are at the end of a frame, and ends a frame when a key changes twice.
	// Releasing the key at once therefore keeps a quick release of Ctrl from undoing the chord.
	if e.Ctrl {
		io.AddKeyEvent(key, false)
	}
}

// Blocking reports whether a menu or a dialog is open, so that clicks are not for the world.
func (p *Panels) Blocking() bool {
	return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) || p.ui.bench.Dialog() != workbench.NoDialog
}

// Busy reports whether input is still queued, which takes more frames.
func (p *Panels) Busy() bool { return imgui.CurrentContext().InputEventsQueue().Size > 0 }

// Caption is empty, since the panels say it all.
func (p *Panels) Caption() []string { return nil }

// The library needs some time to have passed, and a long time would end its animations and double clicks.
const (
	shortestFrame = 100 * time.Microsecond
	longestFrame  = 200 * time.Millisecond
)

// Layout runs the controls, and returns the part of the window that they leave to the world.
func (p *Panels) Layout(size image.Point, elapsed time.Duration) image.Rectangle {
	u := &p.ui
	if scale := float32(p.host.Scale()); scale != u.scale {
		u.scale = scale
		p.theme.apply(scale)
	}
	u.state = u.bench.State()
	u.size = imgui.Vec2{X: float32(size.X), Y: float32(size.Y)}
	clear(u.places)
	io := imgui.CurrentIO()
	io.SetDisplaySize(u.size)
	io.SetDeltaTime(float32(min(max(elapsed, shortestFrame), longestFrame).Seconds()))
	opengl3.NewFrame()
	imgui.NewFrame()

	area := image.Rectangle{Max: size}
	if u.state.ShowPanels {
		area.Min.Y = int(drawTopBar(u))
		area.Max.Y -= int(drawBottomBar(u))
		area.Max.X -= int(drawTabs(u, p.tabs, float32(area.Min.Y), float32(area.Max.Y)))
	}
	drawMessages(u, area)
	drawDialogs(u)
	imgui.Render()
	return area
}

// Render draws what Layout laid out.
func (p *Panels) Render() { opengl3.RenderDrawData(imgui.CurrentDrawData()) }
