//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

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
	u.tooltip("The kind of picture: split shows a slice beside the volume, flat shows the slice alone, " +
		"and spacetime stacks a 2D run into a sculpture.\nKey: V")
	if showsTime := u.state.Lens.Topology != doc.Topology; !showsTime {
		return
	}
	if u.slider(u.field("Depth"), &v.Depth, leastDepth, mostDepth, strconv.FormatInt(v.Depth, 10)+" generations") {
		u.tell(document.SetView{View: v})
		u.act("view.fit")
	}
	u.tooltip("How many past generations are shown.")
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
		u.remember(name + "##plane")
		u.tooltip("Show the slice across " + name + ".")
	default:
		changed = u.checkbox(name+"##cut", &slice.Cut)
		u.tooltip("Cut the volume open across " + name + ".")
	}
	u.sameLineAt(50)
	imgui.SetNextItemWidth(restOfRow)
	shown := strconv.FormatInt(lens.SliceAt(axis), 10)
	if u.slider("##slice "+name, &slice.At, limits.Min[axis], limits.Max[axis], shown) {
		slice.Cut = isInVolume
		changed = true
	}
	u.tooltip("Where the slice lies along " + name + ".\nKeys: [ and ]")
	if changed {
		u.send(workbench.SetSlice(u.id(), axis, slice))
	}
}

func drawSlab(u *ui) {
	const thickest = 16
	v := u.state.Document.View
	shown := "all behind the cut"
	if v.Slab > 0 {
		shown = english.Plural(int(v.Slab), "layer", "")
	}
	if u.slider(u.field("Layers shown"), &v.Slab, 0, thickest, shown) {
		u.tell(document.SetView{View: v})
	}
	u.tooltip("How much a cut leaves: everything behind it, or only a few layers.")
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
		u.tooltip("One of the three axes that the volume shows. The others are sliced.")
		imgui.SameLine()
	}
	imgui.NewLine()
}

func drawCamera(u *ui) {
	imgui.SeparatorText("Camera")
	if !u.state.Lens.IsFlat() {
		u.actions("view.along-x", "view.along-y", "view.along-z")
		v := u.state.Document.View
		orthographic := namedSwitch{"Orthographic", &v.Orthographic, workbench.ActionOf("view.orthographic").Tip()}
		if drawSwitches(u, orthographic, namedSwitch{"Spin", &v.Spin, workbench.ActionOf("view.spin").Tip()}) {
			u.tell(document.SetView{View: v})
		}
	}
	following := u.state.Following
	if u.checkbox("Follow", &following) {
		u.act("view.follow")
	}
	u.tooltip(workbench.ActionOf("view.follow").Tip())
}

func drawLook(u *ui) {
	v := u.state.Document.View
	isFlat := u.state.Lens.IsFlat()
	switches := []namedSwitch{
		{"Shadows", &v.Shadows, "Let cells cast shadows."},
		{"Dark corners", &v.Occlusion, "Darken the places where cells crowd each other."},
	}
	if isFlat {
		switches = []namedSwitch{
			{"Grid", &v.Grid, "Draw lines between the cells, and number the axes."},
			{"Trails", &v.Trails, "Leave a fading mark where a cell has died."},
		}
	}
	switches = append(switches,
		namedSwitch{"World's edges", &v.Outline, "Draw the edges: solid for walls, and dashed where they wrap round."},
		namedSwitch{"Smooth", &v.Antialias, "Smooth jagged edges, when there is time for that."},
	)
	imgui.SeparatorText("Look")
	changed := drawSwitches(u, switches...)
	if !isFlat {
		changed = choose(u, u.field("Renderer"), &v.Renderer, view.Renderers()) || changed
		u.tooltip("How the volume is drawn. The picture is the same, and auto picks the faster way.")
	}
	if changed {
		u.tell(document.SetView{View: v})
	}
}

type namedSwitch struct {
	name string
	on   *bool
	tip  string
}

// drawSwitches puts checkboxes in two columns.
func drawSwitches(u *ui, switches ...namedSwitch) (changed bool) {
	for i, s := range switches {
		if i%2 == 1 {
			u.sameLineAt(140)
		}
		changed = u.checkbox(s.name, s.on) || changed
		u.tooltip(s.tip)
	}
	return changed
}

func drawColors(u *ui) {
	v := u.state.Document.View
	imgui.SeparatorText("Color")
	changed := choose(u, u.field("Color by"), &v.Color, view.Colorings())
	u.tooltip("What picks a cell's color from the palette.")
	changed = drawPaletteName(u, &v.Palette) || changed
	u.tooltip("The range of colors that cells are given.")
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
	if !changed {
		return false
	}
	*color = 0
	for _, part := range parts {
		level := math.Round(255 * float64(min(max(part, 0), 1)))
		*color = *color<<8 | view.Color(level)
	}
	return true
}
