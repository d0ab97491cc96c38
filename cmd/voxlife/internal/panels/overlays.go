//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import "github.com/AllenDang/cimgui-go/imgui"

// These lie over the worlds, and let clicks through.

// drawMessages floats over the bottom of the worlds.
func drawMessages(u *ui) {
	if len(u.state.Messages) == 0 {
		return
	}
	world := u.world
	bottom := imgui.Vec2{X: float32(world.Min.X+world.Max.X) / 2, Y: float32(world.Max.Y) - 12*u.scale}
	imgui.SetNextWindowPosV(bottom, imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 1})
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

// drawLabels names each of several worlds at its top, and frames the one that is picked.
func drawLabels(u *ui) {
	const fontSize = 14
	imgui.PushFont(imgui.CurrentFont(), fontSize*u.scale)
	defer imgui.PopFont()
	list := imgui.BackgroundDrawList()
	padding, backing := u.vec(6, 3), surface
	backing.W = 0.85
	for _, label := range u.state.Exploration.Labels {
		low, high := vecOf(label.Area.Min), vecOf(label.Area.Max)
		corner := low.Add(u.vec(4, 4))
		if label.Area.Overlaps(u.floating) {
			corner.Y = float32(u.floating.Max.Y) + 4*u.scale
		}
		for i, line := range []string{label.Title, label.Detail} {
			if line == "" {
				continue
			}
			line = fitText(line, high.X-corner.X-2*padding.X)
			size := imgui.CalcTextSize(line).Add(padding.Mul(2))
			list.AddRectFilledV(corner, corner.Add(size), imgui.ColorU32Vec4(backing), 4*u.scale, 0)
			list.AddTextVec2(corner.Add(padding), imgui.ColorU32Vec4([]imgui.Vec4{brightText, dimText}[i]), line)
			corner.Y += size.Y + u.scale
		}
		if label.Picked {
			list.AddRectV(low.Add(u.vec(1, 1)), high.Sub(u.vec(1, 1)), imgui.ColorU32Vec4(highlight), 0, 0, 2*u.scale)
		}
	}
}
