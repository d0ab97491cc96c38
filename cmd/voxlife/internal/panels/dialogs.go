//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// modal shows a dialog for as long as the workbench wants it. A height of 0 fits its content.
func (p *Panels) modal(id string, wanted bool, width, height float32, content func()) {
	if wanted && !imgui.IsPopupOpenStr(id) {
		imgui.OpenPopupStr(id)
	}
	imgui.SetNextWindowPosV(p.size.Mul(0.5), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(width*p.scale, p.size.X-16), Y: min(height*p.scale, p.size.Y-16)})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 8*p.scale)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: 16 * p.scale, Y: 14 * p.scale})
	open := imgui.BeginPopupModalV(id, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove)
	if imgui.PopStyleVarV(2); !open {
		return
	}
	if wanted {
		content()
	} else {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

func (p *Panels) dialogs() {
	b := p.b
	p.modal("question", b.Question != nil, 420, 0, p.question)
	p.modal("files", b.Browser != nil && b.Question == nil, 620, 460, p.browser)
	p.modal("help", b.ShowHelp && b.Browser == nil && b.Question == nil, 1000, 570, p.help)
}

func (p *Panels) question() {
	question := p.b.Question
	paragraph(rgb(0xdfe5f0), question.Text)
	imgui.Spacing()
	for i, choice := range question.Choices {
		if p.toggle(choice.Label, i == 0, 0) {
			p.b.Answer(i)
		}
		imgui.SameLine()
	}
	if p.button("Cancel") {
		p.b.Answer(-1)
	}
}

func (p *Panels) browser() {
	b, d := p.b, p.b.Browser
	appearing := imgui.IsWindowAppearing()
	imgui.TextUnformatted(d.Title)
	if p.button("Up") {
		d.Enter("..")
	}
	if imgui.SameLine(); p.button("Home") {
		d.Enter("~")
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	coloredText(dimText, d.Dir)
	imgui.SetNextItemWidth(-110 * p.scale)
	imgui.InputTextWithHint("##filter", "Filter", &d.Filter, 0, nil)
	imgui.SameLine()
	p.checkbox("All files", &d.ShowAll)
	accept := p.fileList(d)
	if imgui.SetNextItemWidth(-150 * p.scale); appearing {
		imgui.SetKeyboardFocusHere()
	}
	accept = imgui.InputTextWithHint("##name", "Name", &d.Name, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil) || accept
	p.remember("##name")
	imgui.SameLine()
	verb := "Open"
	if d.Saving {
		verb = "Save"
	}
	accept = p.toggle(verb, true, 70) || accept
	if imgui.SameLine(); p.toggle("Cancel", false, 68) {
		b.Browser = nil
	}
	if d.Error != "" {
		coloredText(errorRed, d.Error)
	} else if d.Saving {
		coloredText(dimText, "The extension picks the format: .voxlife keeps everything; or .rle .mc .vox .stl .obj .toml...")
	}
	if accept {
		b.AcceptBrowser()
	}
}

// fileList reports a double click on a file.
func (p *Panels) fileList(d *workbench.Browser) (accept bool) {
	imgui.BeginChildStrV("list", imgui.Vec2{Y: -2 * imgui.FrameHeightWithSpacing()}, imgui.ChildFlagsBorders, 0)
	defer imgui.EndChild()
	for _, entry := range d.Entries() {
		label := strings.ReplaceAll(entry.Name, "##", "# #")
		if entry.IsDir {
			label += "/"
		}
		clicked := imgui.SelectableBoolV(label, entry.Name == d.Name, imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsNoAutoClosePopups, imgui.Vec2{})
		switch p.remember(label); {
		case clicked && entry.IsDir:
			d.Enter(entry.Name)
		case clicked:
			d.Name, accept = entry.Name, imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
		}
	}
	return accept
}

func (p *Panels) help() {
	row := func(keys, label string, indent float32) {
		start := imgui.CursorPosX()
		coloredText(rgb(0x6fd0d8), keys)
		imgui.SameLine()
		imgui.SetCursorPosX(max(start+indent*p.scale, imgui.CursorPosX()))
		paragraph(rgb(0xdfe5f0), label)
	}
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: 6 * p.scale, Y: 4 * p.scale})
	imgui.BeginChildStrV("keys", imgui.Vec2{Y: -imgui.FrameHeightWithSpacing()}, 0, 0)
	if groups := workbench.Actions(); imgui.BeginTable("groups", 3) {
		for i, group := range groups {
			if i != 1 { // the two short groups share a column
				imgui.TableNextColumn()
			}
			imgui.SeparatorText(group.Name)
			for _, action := range group.Actions {
				row(firstKey(action), action.Label, 84)
			}
		}
		imgui.SeparatorText("Pointer")
		for _, gesture := range workbench.Gestures() {
			row(gesture[0], gesture[1], 165)
		}
		imgui.EndTable()
	}
	imgui.EndChild()
	if imgui.PopStyleVar(); p.toggle("Close", true, 70) {
		p.b.ShowHelp = false
	}
}
