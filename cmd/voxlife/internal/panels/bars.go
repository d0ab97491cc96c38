//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

func (p *Panels) menu(name string, items func()) {
	open := imgui.BeginMenu(name)
	if !open {
		p.remember("menu " + name)
		return
	}
	items()
	imgui.EndMenu()
}

// items lists actions in a menu. "" is a separator.
func (p *Panels) items(labels ...string) {
	for _, label := range labels {
		if label == "" {
			imgui.Separator()
			continue
		}
		action := workbench.ActionNamed(label)
		if imgui.MenuItemBoolV(label, firstKey(action), false, p.enabled(label)) {
			action.Do(p.b)
		}
		p.remember("item " + label)
	}
}

func (p *Panels) enabled(label string) bool {
	enabled, limited := map[string]bool{"Undo": p.b.Status.CanUndo, "Redo": p.b.Status.CanRedo}[label]
	return enabled || !limited
}

func (p *Panels) topBar() (height float32) {
	b := p.b
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: 9 * p.scale, Y: 7 * p.scale})
	defer imgui.PopStyleVar()
	if !imgui.BeginMainMenuBar() {
		return 0
	}
	defer imgui.EndMainMenuBar()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: 14 * p.scale, Y: 7 * p.scale})
	p.menu("File", func() {
		p.items("Open...")
		p.recentMenu()
		p.items("", "Save", "Save as...", "Save as TOML...", "", "Screenshot", "Record", "", "Quit")
	})
	p.menu("Edit", func() {
		p.items("Undo", "Redo", "", "Cut", "Copy", "Paste", "", "Select all", "Clear", "Clear all", "Random fill", "", "Turn", "Tilt", "Flip across", "Flip down")
	})
	p.menu("Help", func() { p.items("Help", "Hide or show the panels") })
	imgui.PopStyleVar()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: 2 * p.scale})
	defer imgui.PopStyleVar()
	imgui.Dummy(imgui.Vec2{X: 10 * p.scale})
	for i, name := range []string{"2D", "3D"} {
		if showing := b.IsFlatWorld() == (i == 0); p.toggle(name, showing, 42) && !showing {
			b.SwitchWorld()
		}
		p.tooltip("Each world is kept as you left it. Key: Tab")
	}
	imgui.Dummy(imgui.Vec2{X: 18 * p.scale})
	for tool, name := range []string{workbench.Move: "Move", workbench.Draw: "Draw", workbench.Erase: "Erase", workbench.Select: "Select", workbench.Why: "Why?"} {
		p.action(name, b.Tool == workbench.Tool(tool))
	}
	imgui.Dummy(imgui.Vec2{X: 18 * p.scale})
	if p.action("Fit", false); b.Recording() {
		p.action("Record", true)
	}
	if states := b.Status.Rule.States(); states > 2 && b.Tool == workbench.Draw {
		brush := int64(b.Brush)
		imgui.Dummy(imgui.Vec2{X: 18 * p.scale})
		imgui.SetNextItemWidth(110 * p.scale)
		p.slider("##brush", &brush, 1, int64(states-1), "state "+workbench.Grouped(brush))
		b.Brush = uint8(brush)
	}
	return imgui.WindowSize().Y
}

func (p *Panels) recentMenu() {
	if !imgui.BeginMenuV("Open recent", len(p.b.Recent) > 0) {
		return
	}
	defer imgui.EndMenu()
	for _, path := range p.b.Recent {
		if imgui.MenuItemBool(strings.ReplaceAll(path, "##", "# #")) {
			p.b.Open(path)
		}
	}
}

func (p *Panels) bottomBar() (height float32) {
	b := p.b
	height = 2*imgui.FrameHeight() + 18*p.scale
	beginFixed("transport", 0, p.size.Y-height, p.size.X, height)
	defer imgui.End()
	verb := "Start"
	if b.Running {
		verb = "Stop"
	}
	if p.toggle(verb, true, 64) {
		b.StartStop()
	}
	p.tooltip("Key: Space")
	for _, label := range []string{"Step back", "Step", "Reset"} {
		imgui.SameLine()
		p.action(label, false)
	}
	imgui.SameLineV(0, 16*p.scale)
	imgui.SetNextItemWidth(150 * p.scale)
	if speed := int64(b.SpeedIndex()); p.slider("##speed", &speed, 0, int64(len(b.Speeds())-1), b.SpeedName()) {
		b.SetSpeedIndex(int(speed))
	}
	p.tooltip("Speed. Keys: - and =")
	plotWidth := min(170*p.scale, p.size.X/7)
	imgui.SameLineV(0, 16*p.scale)
	imgui.SetNextItemWidth(-plotWidth - 10*p.scale)
	imgui.BeginDisabledV(b.Status.First == b.Status.Last)
	if at := b.Status.Generation; p.slider("##timeline", &at, b.Status.First, b.Status.Last, workbench.Grouped(at)+" of "+workbench.Grouped(b.Status.Last)) {
		b.GoTo(at)
	}
	imgui.EndDisabled()
	p.tooltip("The timeline. Drag back to rewind.")
	for i, part := range b.StatusLine() {
		if i > 0 {
			imgui.SameLineV(0, 20*p.scale)
		}
		color := dimText
		if i < 2 { // the generation and the population
			color = rgb(0xdfe5f0)
		}
		coloredText(color, part[:min(len(part), 48)])
	}
	if plot := b.Status.Plot; len(plot) > 0 {
		imgui.SetCursorPos(imgui.Vec2{X: p.size.X - plotWidth - 10*p.scale, Y: 8 * p.scale})
		imgui.PlotLinesFloatPtrV("##population", &plot[0], int32(len(plot)), 0, "", 0, math.MaxFloat32, imgui.Vec2{X: plotWidth, Y: height - 34*p.scale}, 4)
		imgui.SetCursorPos(imgui.Vec2{X: p.size.X - plotWidth - 8*p.scale, Y: height - 24*p.scale})
		coloredText(dimText, "Population")
	}
	return height
}
