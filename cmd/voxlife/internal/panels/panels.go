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
	b     *workbench.Workbench
	host  Host
	theme theme
	scale float32
	size  imgui.Vec2
	// places has where each control was last drawn, by its label.
	places map[string]image.Rectangle

	world       worldForm
	ruleText    string
	editingRule bool
	search      string
	dragged     bool
	thumbnails  *thumbnails
}

// New sets up the library.
func New(b *workbench.Workbench, host Host) *Panels {
	imgui.SetCurrentContext(imgui.CreateContext())
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigInputTextCursorBlink(false) // blinking would keep a paused window drawing
	io.SetConfigErrorRecoveryEnableAssert(false)
	io.SetConfigMacOSXBehaviors(false) // the window reports Command as Ctrl already
	linkClipboard(host.Clipboard)
	opengl3.InitV("#version 330 core")
	return &Panels{
		b:          b,
		host:       host,
		theme:      newTheme(),
		places:     map[string]image.Rectangle{},
		thumbnails: newThumbnails(host),
	}
}

// Close stops the background work. The library's own memory goes with the process:
// shutting its renderer down would unload OpenGL and leave dangling pointers into it.
func (p *Panels) Close() { p.thumbnails.close() }

var editingKeys = map[string]imgui.Key{
	"Tab": imgui.KeyTab, "Enter": imgui.KeyEnter, "Esc": imgui.KeyEscape, "Backspace": imgui.KeyBackspace, "Delete": imgui.KeyDelete,
	"Home": imgui.KeyHome, "End": imgui.KeyEnd, "Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow,
	"A": imgui.KeyA, "C": imgui.KeyC, "V": imgui.KeyV, "X": imgui.KeyX, "Y": imgui.KeyY, "Z": imgui.KeyZ,
}

// Feed gives the panels an event, and reports whether it was a key that a text field took.
func (p *Panels) Feed(e display.Event) (taken bool) {
	io := imgui.CurrentIO()
	typing := io.WantTextInput()
	switch e.Kind {
	case display.Moved:
		io.AddMousePosEvent(float32(e.X), float32(e.Y))
	case display.Clicked:
		if e.Button < 3 {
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
		return typing && (e.Key != "Esc" || p.b.Browser == nil)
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
	return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) || p.b.Question != nil || p.b.Browser != nil || p.b.ShowHelp
}

// Busy reports whether input is still queued, which takes more frames.
func (p *Panels) Busy() bool { return imgui.CurrentContext().InputEventsQueue().Size > 0 }

// Caption is empty, since the panels say it all.
func (p *Panels) Caption() []string { return nil }

// Layout runs the controls, and returns the part of the window that they leave to the world.
func (p *Panels) Layout(size image.Point, elapsed time.Duration) image.Rectangle {
	if scale := float32(p.host.Scale()); scale != p.scale {
		p.scale = scale
		p.theme.apply(scale)
	}
	io := imgui.CurrentIO()
	p.size = imgui.Vec2{X: float32(size.X), Y: float32(size.Y)}
	io.SetDisplaySize(p.size)
	io.SetDeltaTime(float32(min(max(elapsed.Seconds(), 1e-4), 0.2)))
	opengl3.NewFrame()
	imgui.NewFrame()
	clear(p.places)
	area := image.Rectangle{Max: size}
	if p.b.ShowUI {
		area.Min.Y = int(p.topBar())
		area.Max.Y -= int(p.bottomBar())
		area.Max.X -= int(p.sidePanel(float32(area.Min.Y), float32(area.Max.Y)))
	}
	p.messages(area)
	p.dialogs()
	imgui.Render()
	return area
}

// Render draws what Layout laid out.
func (p *Panels) Render() { opengl3.RenderDrawData(imgui.CurrentDrawData()) }

const fixedWindow = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing

func beginFixed(name string, x, y, width, height float32) {
	imgui.SetNextWindowPos(imgui.Vec2{X: x, Y: y})
	imgui.SetNextWindowSize(imgui.Vec2{X: width, Y: height})
	imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsNoScrollWithMouse)
}

func (p *Panels) sidePanel(top, bottom float32) (width float32) {
	width = min(312*p.scale, p.size.X*0.45)
	beginFixed("side", p.size.X-width, top, width, bottom-top)
	if imgui.BeginTabBar("tabs") {
		for _, tab := range []struct {
			name string
			draw func()
		}{{"Rule", p.ruleTab}, {"World", p.worldTab}, {"Patterns", p.patternsTab}, {"View", p.viewTab}, {"Cells", p.cellsTab}} {
			open := imgui.BeginTabItem(tab.name)
			if p.remember("tab " + tab.name); open {
				imgui.BeginChildStr(tab.name)
				tab.draw()
				imgui.EndChild()
				imgui.EndTabItem()
			}
		}
		imgui.EndTabBar()
	}
	imgui.End()
	return width
}

// messages floats over the top of the world, and lets clicks through.
func (p *Panels) messages(area image.Rectangle) {
	messages := p.b.Messages()
	if len(messages) == 0 {
		return
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: float32(area.Min.X+area.Max.X) / 2, Y: float32(area.Min.Y) + 12*p.scale}, imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 6*p.scale)
	imgui.PushStyleColorVec4(imgui.ColWindowBg, rgb(0x2b3242))
	imgui.BeginV("messages", nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoInputs)
	imgui.PushTextWrapPosV(min(float32(area.Dx())-40*p.scale, 620*p.scale))
	for _, message := range messages {
		if text := message.Text[:min(len(message.Text), 1000)]; message.IsError {
			coloredText(errorRed, text)
		} else {
			imgui.TextUnformatted(text)
		}
	}
	imgui.PopTextWrapPos()
	imgui.End()
	imgui.PopStyleColor()
	imgui.PopStyleVar()
}
