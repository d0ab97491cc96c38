//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

// drawMessages floats over the top of the world, and lets clicks through.
func drawMessages(u *ui, world image.Rectangle) {
	const longestMessage = 3000
	if len(u.state.Messages) == 0 {
		return
	}
	top := imgui.Vec2{X: float32(world.Min.X+world.Max.X) / 2, Y: float32(world.Min.Y) + 12*u.scale}
	imgui.SetNextWindowPosV(top, imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 6*u.scale)
	imgui.PushStyleColorVec4(imgui.ColWindowBg, raised)
	imgui.BeginV("messages", nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoInputs)
	imgui.PushTextWrapPosV(min(float32(world.Dx())-40*u.scale, 620*u.scale))
	for _, notice := range u.state.Messages {
		color := brightText
		if notice.IsError {
			color = errorRed
		}
		coloredText(color, cutShort(notice.Text, longestMessage))
	}
	imgui.PopTextWrapPos()
	imgui.End()
	imgui.PopStyleColor()
	imgui.PopStyleVar()
}

func drawDialogs(u *ui) {
	modal(u, "question", workbench.QuestionDialog, u.vec(420, 0), drawQuestion)
	modal(u, "files", workbench.FileDialog, u.vec(620, 460), drawBrowser)
	modal(u, "help", workbench.HelpDialog, u.vec(1000, 570), drawHelp)
}

// modal shows a dialog for as long as the workbench has it in front. A height of 0 fits its content.
func modal(u *ui, id string, dialog workbench.Dialog, size imgui.Vec2, draw func(*ui)) {
	const (
		margin = 16
		flags  = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove
	)
	isWanted := u.state.Dialog == dialog
	if isWanted && !imgui.IsPopupOpenStr(id) {
		imgui.OpenPopupStr(id)
	}
	imgui.SetNextWindowPosV(u.size.Mul(0.5), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(size.X, u.size.X-margin), Y: min(size.Y, u.size.Y-margin)})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 8*u.scale)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.vec(16, 14))
	isOpen := imgui.BeginPopupModalV(id, nil, flags)
	imgui.PopStyleVarV(2)
	if !isOpen {
		return
	}
	defer imgui.EndPopup()
	if isWanted {
		draw(u)
	} else {
		imgui.CloseCurrentPopup()
	}
}

func drawQuestion(u *ui) {
	paragraph(brightText, u.state.Question.Text)
	imgui.Spacing()
	for i, label := range u.state.Question.Choices {
		if u.toggle(label, i == 0, 0) {
			u.send(workbench.Answer(i))
		}
		imgui.SameLine()
	}
	if u.button("Cancel") {
		u.send(workbench.Answer(message.Cancel))
	}
}

func drawHelp(u *ui) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.vec(6, 4))
	imgui.BeginChildStrV("keys", imgui.Vec2{Y: -imgui.FrameHeightWithSpacing()}, 0, 0)
	if imgui.BeginTable("groups", 3) {
		drawKeys(u)
		imgui.EndTable()
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	if u.toggle("Close", true, 70) {
		u.act("window.help")
	}
}

func drawKeys(u *ui) {
	for i, group := range workbench.Actions() {
		if sharesColumn := i == 1; !sharesColumn { // the first two groups are short
			imgui.TableNextColumn()
		}
		imgui.SeparatorText(group.Name)
		for _, action := range group.Actions {
			helpRow(action.Keys[0], action.Label, 84*u.scale)
		}
	}
	imgui.SeparatorText("Pointer")
	for _, gesture := range workbench.Gestures() {
		helpRow(gesture.How, gesture.Label, 165*u.scale)
	}
}

func helpRow(keys, label string, indent float32) {
	start := imgui.CursorPosX()
	coloredText(highlight, keys)
	imgui.SameLine()
	imgui.SetCursorPosX(max(start+indent, imgui.CursorPosX()))
	paragraph(brightText, label)
}
