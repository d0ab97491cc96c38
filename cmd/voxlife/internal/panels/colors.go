//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/render3d/view"
)

func drawColors(u *ui) {
	v := u.state.Document.View
	imgui.SeparatorText("Color")
	changed := choose(u, u.field("Color"), &v.Color, view.Colorings())
	u.tooltip("What picks a cell's color from the palette.")
	hasNewPalette := drawPaletteName(u, &v.Palette)
	u.tooltip("The range of colors that cells are given.")
	hasNewPalette = drawPaletteStops(u, &v.Palette) || hasNewPalette
	if hasNewPalette {
		v.Colors = nil // exact colors would hide it
		changed = true
	}
	changed = drawBackground(u, &v.Background) || changed
	if changed {
		u.tell(document.SetView{View: v})
	}
}

func drawPaletteName(u *ui, palette *view.Palette) (changed bool) {
	const own = "your own"
	name := cmp.Or(palette.Name, own)
	if !choose(u, u.field("Palette"), &name, append(view.PaletteNames(), own)) {
		return false
	}
	if name == own {
		*palette = view.Palette{Own: palette.Colors()}
	} else {
		*palette = view.Palette{Name: name}
	}
	return true
}

// drawPaletteStops makes the palette the user's own as soon as one of its colors changes.
func drawPaletteStops(u *ui, palette *view.Palette) (changed bool) {
	const swatchesPerRow = 8
	colors := slices.Clone(palette.Colors())
	for i := range colors {
		if i%swatchesPerRow == 0 {
			u.field("")
		} else {
			u.sameLineAfter(1)
		}
		changed = swatch(u, "##stop"+strconv.Itoa(i), &colors[i]) || changed
		u.tooltip("Click to change this color of the palette.")
	}
	if changed {
		*palette = view.Palette{Own: colors}
	}
	return changed
}

func drawBackground(u *ui, background *view.Color) (changed bool) {
	u.field("Background")
	for _, named := range []view.Color{view.Dark, view.Light} {
		if u.toggle(named.String(), *background == named, 0) {
			*background = named
			changed = true
		}
		u.tooltip("Use a " + named.String() + " background.")
		imgui.SameLine()
	}
	changed = swatch(u, "##background", background) || changed
	u.tooltip("Click to pick any color for the background.")
	return changed
}

func swatch(u *ui, id string, color *view.Color) (changed bool) {
	parts := color.RGB()
	changed = imgui.ColorEdit3V(id, &parts, imgui.ColorEditFlagsNoInputs|imgui.ColorEditFlagsNoTooltip)
	u.remember(id)
	if changed {
		*color = view.ColorOf(parts)
	}
	return changed
}
