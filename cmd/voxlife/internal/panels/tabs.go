//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import "github.com/AllenDang/cimgui-go/imgui"

// A tab is one panel at the side of the window.
type tab struct {
	name string
	draw func(*ui)
}

// newTabs lists the panels. One that remembers something between frames, such as what is being typed, is a struct.
func newTabs() []tab {
	return []tab{
		{"Rule", new(rulePanel).draw},
		{"World", new(worldPanel).draw},
		{"Patterns", new(patternsPanel).draw},
		{"View", drawViewPanel},
		{"Cells", drawCellsPanel},
	}
}

// The side has this width, unless that would be more than this share of the window.
const (
	sideWidth = 312
	sideShare = 0.45
)

func drawTabs(u *ui, tabs []tab, top, bottom float32) (width float32) {
	width = min(sideWidth*u.scale, sideShare*u.size.X)
	beginFixed("side", imgui.Vec2{X: u.size.X - width, Y: top}, imgui.Vec2{X: width, Y: bottom - top})
	defer imgui.End()
	if !imgui.BeginTabBarV("tabs", imgui.TabBarFlagsFittingPolicyShrink) { // so that no tab is ever out of sight
		return width
	}
	defer imgui.EndTabBar()
	for _, t := range tabs {
		isOpen := imgui.BeginTabItem(t.name)
		u.remember("tab " + t.name)
		if isOpen {
			imgui.BeginChildStr(t.name)
			t.draw(u)
			imgui.EndChild()
			imgui.EndTabItem()
		}
	}
	return width
}
