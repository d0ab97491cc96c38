//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

func drawTopBar(u *ui) (height float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, u.vec(9, 7))
	defer imgui.PopStyleVar()
	if !imgui.BeginMainMenuBar() {
		return 0
	}
	defer imgui.EndMainMenuBar()
	drawMenus(u)

	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(2, 0))
	defer imgui.PopStyleVar()
	imgui.Dummy(u.vec(10, 0))
	drawKindButton(u, "2D", true)
	drawKindButton(u, "3D", false)
	imgui.Dummy(u.vec(groupGap, 0))
	drawExploring(u)
	return imgui.WindowSize().Y
}

// groupGap lies between groups of buttons in a bar.
const groupGap = 14

func drawExploring(u *ui) {
	exploration := u.state.Exploration
	u.action("explore.surprise", false)
	u.action("explore.mutate", exploration.Mutating)
	drawCompare(u)
	imgui.Dummy(u.vec(groupGap, 0))
	u.actionIf("explore.back", exploration.CanGoBack)
	u.actionIf("explore.forward", exploration.CanGoForward)
	drawKeep(u)
}

func drawCompare(u *ui) {
	if u.state.Exploration.Comparing {
		if u.toggle("Compare", true, 0) {
			u.act("compare.end")
		}
		u.tooltip(workbench.ActionOf("compare.end").Tip())
		return
	}
	if u.button("Compare") {
		imgui.OpenPopupStr("compare")
	}
	u.tooltip("Run two worlds side by side from the same cells: two rules, or a torus and walls.")
	imgui.SetNextWindowPos(imgui.Vec2{X: imgui.ItemRectMin().X, Y: imgui.ItemRectMax().Y})
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(14, 9))
	defer imgui.PopStyleVar()
	if imgui.BeginPopup("compare") {
		menuItems(u, "compare.edges", "compare.rules")
		imgui.EndPopup()
	}
}

func drawKeep(u *ui) {
	const roomForStar = "     "
	path := u.state.Exploration.KeptPath
	label, tip := "Keep", workbench.ActionOf("explore.keep").Tip()
	if path != "" {
		label, tip = "Kept", "This rule is kept as "+path+". Click to delete that."
	}
	if imgui.Button(roomForStar + label) {
		u.act("explore.keep")
	}
	u.remember(label)
	u.tooltip(tip)
	middle := imgui.Vec2{X: imgui.ItemRectMin().X + 16*u.scale, Y: (imgui.ItemRectMin().Y + imgui.ItemRectMax().Y) / 2}
	drawStar(middle, 8*u.scale, path != "")
}

// drawStar is needed because the font has none.
func drawStar(middle imgui.Vec2, radius float32, isFilled bool) {
	const corners, innerShare = 10, 0.45
	list := imgui.WindowDrawList()
	for corner := range corners {
		reach := radius
		if corner%2 == 1 {
			reach *= innerShare
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(corner) / corners)
		list.PathLineTo(middle.Add(imgui.Vec2{X: float32(sin), Y: -float32(cos)}.Mul(reach)))
	}
	if isFilled {
		list.PathFillConcave(imgui.ColorU32Vec4(gold))
	} else {
		list.PathStrokeV(imgui.ColorU32Vec4(gold), imgui.DrawFlagsClosed, radius/7)
	}
}

func drawMenus(u *ui) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(14, 7))
	defer imgui.PopStyleVar()
	menu(u, "File", func() {
		menuItems(u, "file.open")
		drawRecentMenu(u)
		menuItems(u, "file.about")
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
	u.tooltip(action.Tip())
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
	u.tooltip("Show the " + label + " world. Each is kept as you left it.\nKey: Tab")
}
