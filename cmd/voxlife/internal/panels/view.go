//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/camera"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/render3d/view"
)

// Each part of this panel changes a copy of the view, and sends that if the user has touched it.

func drawViewPanel(u *ui) {
	drawLayout(u)
	if u.state.Lens.Topology.Dims() >= 3 {
		drawSlices(u)
	}
	drawCamera(u)
	drawColors(u)
	drawLook(u)
}

func drawLayout(u *ui) {
	const leastDepth, mostDepth = 10, 1000
	doc := u.state.Document
	v := doc.View
	layout := v.Layout
	if choose(u, u.field("Layout"), &layout, camera.Layouts(doc.Topology.Dims())) {
		u.send(workbench.SetLayout(u.id(), layout))
	}
	u.tooltip("split shows a slice beside the volume; spacetime stacks a 2D run into a sculpture. Key: V")
	if showsTime := u.state.Lens.Topology != doc.Topology; !showsTime {
		return
	}
	if u.slider(u.field("Depth"), &v.Depth, leastDepth, mostDepth, strconv.FormatInt(v.Depth, 10)+" generations") {
		u.tell(document.SetView{View: v})
		u.act("view.fit")
	}
}

func drawSlices(u *ui) {
	lens := u.state.Lens
	imgui.SeparatorText("Slice")
	for axis := range lens.Topology.Dims() {
		drawSlice(u, axis)
	}
	if !lens.IsFlat() {
		drawSlab(u)
	}
	if lens.Topology.Dims() > 3 {
		drawShownAxes(u)
	}
}

func drawSlice(u *ui, axis int) {
	lens, limits := u.state.Lens, u.state.SliceRange
	name, slice := axisName(axis), lens.Slices[axis]
	volumeAxes := lens.VolumeAxes()
	isInVolume := slices.Contains(volumeAxes[:], axis)
	changed := false
	switch {
	case !isInVolume:
		imgui.AlignTextToFramePadding()
		imgui.TextUnformatted(name)
	case lens.IsFlat():
		changed = imgui.RadioButtonBool(name+"##plane", lens.PlaneAxis() == axis)
	default:
		changed = u.checkbox(name+"##cut", &slice.Cut)
	}
	u.sameLineAt(50)
	imgui.SetNextItemWidth(restOfRow)
	shown := strconv.FormatInt(lens.SliceAt(axis), 10)
	if u.slider("##slice "+name, &slice.At, limits.Min[axis], limits.Max[axis], shown) {
		slice.Cut = isInVolume
		changed = true
	}
	if changed {
		u.send(workbench.SetSlice(u.id(), axis, slice))
	}
}

func drawSlab(u *ui) {
	const thickest = 16
	v := u.state.Document.View
	shown := "cut away"
	if v.Slab > 0 {
		shown = strconv.FormatInt(v.Slab, 10) + " thick"
	}
	if u.slider(u.field("Slab"), &v.Slab, 0, thickest, shown) {
		u.tell(document.SetView{View: v})
	}
}

func drawShownAxes(u *ui) {
	lens := u.state.Lens
	var names []string
	for axis := range lens.Topology.Dims() {
		names = append(names, axisName(axis))
	}
	u.field("Axes")
	for which, axis := range lens.VolumeAxes() {
		name := names[axis]
		imgui.SetNextItemWidth(52 * u.scale)
		if choose(u, "##axis "+strconv.Itoa(which), &name, names) {
			u.send(workbench.ShowAxis(u.id(), which, slices.Index(names, name)))
		}
		imgui.SameLine()
	}
	imgui.NewLine()
}

func drawCamera(u *ui) {
	imgui.SeparatorText("Camera")
	if !u.state.Lens.IsFlat() {
		u.actions("view.along-x", "view.along-y", "view.along-z")
		v := u.state.Document.View
		if drawSwitches(u, namedSwitch{"Orthographic", &v.Orthographic}, namedSwitch{"Spin", &v.Spin}) {
			u.tell(document.SetView{View: v})
		}
	}
	following := u.state.Following
	if u.checkbox("Follow", &following) {
		u.act("view.follow")
	}
}

func drawLook(u *ui) {
	v := u.state.Document.View
	isFlat := u.state.Lens.IsFlat()
	switches := []namedSwitch{{"Shadows", &v.Shadows}, {"Occlusion", &v.Occlusion}}
	if isFlat {
		switches = []namedSwitch{{"Grid", &v.Grid}, {"Trails", &v.Trails}}
	}
	switches = append(switches, namedSwitch{"Outline", &v.Outline}, namedSwitch{"Antialias", &v.Antialias})
	imgui.SeparatorText("Look")
	changed := drawSwitches(u, switches...)
	if !isFlat {
		changed = choose(u, u.field("Renderer"), &v.Renderer, view.Renderers()) || changed
	}
	if changed {
		u.tell(document.SetView{View: v})
	}
}

type namedSwitch struct {
	name string
	on   *bool
}

// drawSwitches puts checkboxes in two columns.
func drawSwitches(u *ui, switches ...namedSwitch) (changed bool) {
	for i, s := range switches {
		if i%2 == 1 {
			u.sameLineAt(140)
		}
		changed = u.checkbox(s.name, s.on) || changed
	}
	return changed
}

func drawColors(u *ui) {
	v := u.state.Document.View
	imgui.SeparatorText("Color")
	changed := choose(u, u.field("Color"), &v.Color, view.Colorings())
	changed = drawPaletteName(u, &v.Palette) || changed
	changed = drawPaletteStops(u, &v.Palette) || changed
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
		changed = swatch("##stop"+strconv.Itoa(i), &colors[i]) || changed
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
		imgui.SameLine()
	}
	return swatch("##background", background) || changed
}

func swatch(id string, color *view.Color) (changed bool) {
	parts := color.RGB()
	if !imgui.ColorEdit3V(id, &parts, imgui.ColorEditFlagsNoInputs) {
		return false
	}
	*color = 0
	for _, part := range parts {
		level := math.Round(255 * float64(min(max(part, 0), 1)))
		*color = *color<<8 | view.Color(level)
	}
	return true
}
