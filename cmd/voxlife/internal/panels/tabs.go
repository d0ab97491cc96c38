//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import "github.com/AllenDang/cimgui-go/imgui"

// A tab is one panel at the side of the window.
type tab struct {
	name, tip string
	draw      func(*ui)
	// hasNews, which is optional, brings the tab to the front. It is asked in every frame.
	hasNews func(*ui) bool
}

// newTabs lists the panels. One that remembers something between frames, such as what is being typed, is a struct.
func newTabs() []tab {
	patterns := new(patternsPanel)
	return []tab{
		{"Rule", "Read and change the rule.", new(rulePanel).draw, nil},
		{"Presets", "Open a ready-made world, or one that you have kept.", new(presetsPanel).draw, nil},
		{"World", "Change the size and the boundary, and start from a random soup.", new(worldPanel).draw, nil},
		{"Patterns", "Place a known pattern, or open one from a folder.", patterns.draw, patterns.takeList},
		{"View", "Slice, style and color the picture.", drawViewPanel, nil},
		{"Photo", "Light the volume, and take a photo of it.", drawPhotoPanel, nil},
		{"Cells", "Work on the selection, and find out what the objects are.", drawCellsPanel, nil},
	}
}

// The side takes a share of the window within these widths, but never more than half.
const (
	sideShare                     = 0.22
	leastSideWidth, mostSideWidth = 360, 440
)

func drawTabs(u *ui, tabs []tab, top, bottom float32) (width float32) {
	width = min(max(sideShare*u.size.X, leastSideWidth*u.scale), mostSideWidth*u.scale, u.size.X/2)
	width = float32(int(width))
	beginFixed("side", imgui.Vec2{X: u.size.X - width, Y: top}, imgui.Vec2{X: width, Y: bottom - top})
	defer imgui.End()
	narrow := u.vec(4, 4)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, narrow)
	hasBar := imgui.BeginTabBarV("tabs", imgui.TabBarFlagsFittingPolicyShrink) // so that no tab is ever out of sight
	imgui.PopStyleVar()
	if !hasBar {
		return width
	}
	defer imgui.EndTabBar()
	for _, t := range tabs {
		var flags imgui.TabItemFlags
		if t.hasNews != nil && t.hasNews(u) {
			flags = imgui.TabItemFlagsSetSelected
		}
		imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, narrow)
		isOpen := imgui.BeginTabItemV(t.name, nil, flags)
		imgui.PopStyleVar()
		u.remember("tab " + t.name)
		u.tooltip(t.tip)
		if isOpen {
			imgui.BeginChildStr(t.name)
			t.draw(u)
			imgui.EndChild()
			imgui.EndTabItem()
		}
	}
	return width
}
