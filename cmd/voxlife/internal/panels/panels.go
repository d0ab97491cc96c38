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
	ui     ui
	host   Host
	theme  theme
	tabs   []tab
	bottom bottomBar
	// pointer is where that last was, and closeMenus says that Esc has been struck while a menu was open.
	pointer    image.Point
	closeMenus bool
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
	p := &Panels{host: host, theme: newTheme(), tabs: newTabs()}
	p.ui = ui{
		bench:      bench,
		places:     map[string]image.Rectangle{},
		thumbnails: newThumbnails(host),
		tips:       tips{texts: map[string]string{}},
		mono:       p.theme.mono,
	}
	return p
}

// Close stops the background work. The library's own memory goes with the process:
// shutting its renderer down would unload OpenGL and leave dangling pointers into it.
func (p *Panels) Close() { p.ui.thumbnails.close() }

// editingKeys are those that a text field uses.
var editingKeys = map[string]imgui.Key{
	"Tab": imgui.KeyTab, "Enter": imgui.KeyEnter, "Esc": imgui.KeyEscape,
	"Backspace": imgui.KeyBackspace, "Delete": imgui.KeyDelete,
	"Home": imgui.KeyHome, "End": imgui.KeyEnd, "Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow,
	"Up": imgui.KeyUpArrow, "Down": imgui.KeyDownArrow,
	"A": imgui.KeyA, "C": imgui.KeyC, "V": imgui.KeyV, "X": imgui.KeyX, "Y": imgui.KeyY, "Z": imgui.KeyZ,
}

// usedButtons counts the left, right and middle buttons.
const usedButtons = 3

// Feed gives the panels an event, and reports whether it was a key that a text field or a menu took.
func (p *Panels) Feed(e display.Event) (taken bool) {
	io := imgui.CurrentIO()
	typing := io.WantTextInput() || p.ui.isEditing
	switch e.Kind {
	case display.Moved:
		p.pointer = image.Pt(int(e.X), int(e.Y))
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
		feedKey(io, e, typing)
		dialog := p.ui.bench.Dialog()
		if e.Key == "Esc" && e.Down && dialog == workbench.NoDialog && isPopupOpen() {
			p.closeMenus = true
			return true
		}
		closesDialog := e.Key == "Esc" && dialog.NeedsAnswer()
		return typing && !closesDialog
	}
	return false
}

func feedKey(io *imgui.IO, e display.Event, typing bool) {
	io.AddKeyEvent(imgui.ModCtrl, e.Ctrl)
	io.AddKeyEvent(imgui.ModShift, e.Shift)
	io.AddKeyEvent(imgui.ModAlt, e.Alt) // Windows reports AltGr as Ctrl+Alt, and Ctrl alone would type nothing
	key, edits := editingKeys[e.Key]
	if !edits || e.Down && !typing {
		return
	}
	io.AddKeyEvent(key, e.Down)
	// The library sees the modifiers as they are at the end of a frame, and ends a frame when a key changes twice.
	// Releasing the key at once therefore keeps a quick release of Ctrl from undoing the chord.
	if e.Ctrl {
		io.AddKeyEvent(key, false)
	}
}

func isPopupOpen() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }

// Blocking reports whether a menu, a dialog or a floating panel is in the way, so that clicks are not for the world.
func (p *Panels) Blocking() bool {
	return isPopupOpen() || p.ui.bench.Dialog() != workbench.NoDialog || p.pointer.In(p.ui.floating)
}

// Busy reports whether input is still queued or a tooltip is due, which takes more frames.
func (p *Panels) Busy() bool {
	return imgui.CurrentContext().InputEventsQueue().Size > 0 || p.ui.tips.isWaiting
}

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
	u.facts.update(u.state.Document)
	clear(u.places)
	clear(u.tips.texts)
	u.tips.isWaiting = false
	u.isEditing = false
	io := imgui.CurrentIO()
	io.SetDisplaySize(u.size)
	io.SetDeltaTime(float32(min(max(elapsed, shortestFrame), longestFrame).Seconds()))
	opengl3.NewFrame()
	imgui.NewFrame()

	if p.closeMenus && isPopupOpen() {
		imgui.InternalClosePopupToLevel(0, true)
	}
	p.closeMenus = false

	area := image.Rectangle{Max: size}
	if u.state.ShowPanels {
		area.Min.Y = int(drawTopBar(u))
		area.Max.Y -= int(p.bottom.draw(u))
		area.Max.X -= int(drawTabs(u, p.tabs, float32(area.Min.Y), float32(area.Max.Y)))
		area.Min.Y += int(drawToolBar(u, area))
	}
	u.world = area
	u.floating = drawBrushPanel(u)
	drawLabels(u)
	drawMessages(u)
	drawDialogs(u)
	imgui.Render()
	return area
}

// Render draws what Layout laid out.
func (p *Panels) Render() { opengl3.RenderDrawData(imgui.CurrentDrawData()) }
