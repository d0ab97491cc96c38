//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/message"
)

func drawDialogs(u *ui) {
	modal(u, "question", workbench.QuestionDialog, u.vec(520, 0), drawQuestion)
	modal(u, "film", workbench.RecordDialog, u.vec(420, 0), drawFilmForm)
	modal(u, "files", workbench.FileDialog, u.vec(620, 460), drawBrowser)
	modal(u, "help", workbench.HelpDialog, u.vec(1000, 680), drawHelp)
	modal(u, "about", workbench.AboutDialog, u.vec(660, 460), drawAbout)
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

func drawFilmForm(u *ui) {
	form := u.state.Film
	imgui.TextUnformatted("Record a film")
	u.text(u.field("Name"), "", &form.Name, 0)
	u.tooltip("The file to write. An .mp4 needs ffmpeg, and a .gif needs nothing.")
	u.number(u.field("Width"), &form.Width)
	u.tooltip("In pixels. It need not be that of the window.")
	u.number(u.field("Height"), &form.Height)
	u.tooltip("In pixels. It need not be that of the window.")
	u.number(u.field("Seconds"), &form.Seconds)
	u.tooltip("The length of the film.")
	if form.Error != "" {
		paragraph(errorRed, form.Error)
	} else {
		paragraph(dimText, "With 0 seconds, it records until you stop it with F9.")
	}
	if form != u.state.Film {
		u.send(workbench.FillFilm(form))
	}
	if u.toggle("Record", true, 0) || imgui.IsKeyPressedBool(imgui.KeyEnter) {
		u.send(workbench.AcceptFilm())
	}
	imgui.SameLine()
	if u.button("Cancel") {
		u.act("edit.cancel")
	}
}

func drawAbout(u *ui) {
	const mostLines = 2000
	doc := u.state.Document
	paragraph(highlight, cutShort(doc.Title(), longestMessage))
	paragraph(dimText, doc.RuleName()+" in a world of "+strings.ReplaceAll(doc.Topology.String(), "inf", "∞"))
	if doc.File != "" {
		paragraph(dimText, doc.File)
	}
	imgui.BeginChildStrV("comments", imgui.Vec2{Y: -imgui.FrameHeightWithSpacing()}, imgui.ChildFlagsBorders, 0)
	lines := doc.About()
	if len(lines) == 0 {
		paragraph(dimText, "It came with no description or comments.")
	}
	imgui.PushFont(u.mono, monoPixels*u.scale) // comments often have tables and diagrams
	paragraph(brightText, strings.Join(lines[:min(len(lines), mostLines)], "\n"))
	imgui.PopFont()
	imgui.EndChild()
	if u.toggle("Close", true, 70) {
		u.act("file.about")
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
	const shortGroups = 3 // the first ones, which share a column
	for i, group := range workbench.Actions() {
		if i == 0 || i >= shortGroups {
			imgui.TableNextColumn()
		}
		imgui.SeparatorText(group.Name)
		for _, action := range group.Actions {
			helpRow(action.Keys[0], action.Label, 90*u.scale)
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
