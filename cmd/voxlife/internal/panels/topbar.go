//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
)

func drawTopBar(u *ui) (height float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, u.vec(9, 7))
	defer imgui.PopStyleVar()
	if !imgui.BeginMainMenuBar() {
		return 0
	}
	defer imgui.EndMainMenuBar()
	drawMenus(u)

	const groupGap = 18
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(2, 0))
	defer imgui.PopStyleVar()
	imgui.Dummy(u.vec(10, 0))
	drawKindButton(u, "2D", true)
	drawKindButton(u, "3D", false)
	imgui.Dummy(u.vec(groupGap, 0))
	drawTools(u)
	imgui.Dummy(u.vec(groupGap, 0))
	u.action("view.fit", false)
	if u.state.Recording {
		u.action("file.record", true)
	}
	if u.state.Tool == tools.Draw && u.state.Document.Rule.States() > 2 {
		imgui.Dummy(u.vec(groupGap, 0))
		drawBrush(u)
	}
	return imgui.WindowSize().Y
}

func drawMenus(u *ui) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(14, 7))
	defer imgui.PopStyleVar()
	menu(u, "File", func() {
		menuItems(u, "file.open")
		drawRecentMenu(u)
		imgui.Separator()
		menuItems(u, "file.save", "file.save-as", "file.save-toml")
		imgui.Separator()
		menuItems(u, "file.screenshot", "file.record")
		imgui.Separator()
		menuItems(u, "window.quit")
	})
	menu(u, "Edit", func() {
		menuItem(u, "edit.undo", u.state.Document.CanUndo)
		menuItem(u, "edit.redo", u.state.Document.CanRedo)
		imgui.Separator()
		menuItems(u, "edit.cut", "edit.copy", "edit.paste")
		imgui.Separator()
		menuItems(u, "edit.select-all", "edit.clear", "edit.clear-all", "edit.fill")
		imgui.Separator()
		menuItems(u, "edit.turn", "edit.tilt", "edit.flip-across", "edit.flip-down")
	})
	menu(u, "Help", func() { menuItems(u, "window.help", "window.panels") })
}

func menu(u *ui, name string, drawItems func()) {
	if !imgui.BeginMenu(name) {
		u.remember("menu " + name)
		return
	}
	drawItems()
	imgui.EndMenu()
}

func menuItems(u *ui, ids ...workbench.ActionID) {
	for _, id := range ids {
		menuItem(u, id, true)
	}
}

func menuItem(u *ui, id workbench.ActionID, enabled bool) {
	action := workbench.ActionOf(id)
	if imgui.MenuItemBoolV(action.Label, action.Keys[0], false, enabled) {
		u.act(id)
	}
	u.remember("item " + action.Label)
}

func drawRecentMenu(u *ui) {
	if !imgui.BeginMenuV("Open recent", len(u.state.Recent) > 0) {
		return
	}
	defer imgui.EndMenu()
	for _, path := range u.state.Recent {
		if imgui.MenuItemBool(asLabel(path)) {
			u.send(workbench.Open(path))
		}
	}
}

func drawKindButton(u *ui, label string, flat bool) {
	if u.toggle(label, u.state.Document.IsFlat() == flat, 42) {
		u.send(workbench.FocusKind(flat))
	}
	u.tooltip("Each world is kept as you left it. Key: Tab")
}

func drawTools(u *ui) {
	u.action("tool.move", u.state.Tool == tools.Move)
	u.action("tool.draw", u.state.Tool == tools.Draw)
	u.action("tool.erase", u.state.Tool == tools.Erase)
	u.action("tool.select", u.state.Tool == tools.Select)
	u.action("tool.why", u.state.Tool == tools.Why)
}

func drawBrush(u *ui) {
	brush := int64(u.state.Brush)
	highest := int64(u.state.Document.Rule.States() - 1)
	imgui.SetNextItemWidth(110 * u.scale)
	if u.slider("##brush", &brush, 1, highest, "state "+message.Grouped(brush)) {
		u.send(workbench.SetBrush(uint8(brush)))
	}
}
