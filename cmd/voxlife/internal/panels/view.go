//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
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
	if !u.state.Lens.IsFlat() {
		drawStyle(u)
	}
	drawCamera(u)
	drawColors(u)
	drawRendering(u)
	drawStateLooks(u)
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
		drawActionSwitch(u, "view.cutaway", lens.Cutaway)
	}
	if lens.Topology.Dims() > 3 {
		drawShownAxes(u)
	}
}

func drawSlice(u *ui, axis int) {
	lens, limits := u.state.Lens, u.state.SliceRange
	name, slice := axisName(axis), lens.Slices[axis]
	volumeAxes := lens.VolumeAxes()
	slice.Cut = slice.Cut || slices.Contains(lens.CutAxes(), axis)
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
		u.tooltip("Cut the volume open at the slice across " + name + ".")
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
	shown := "all behind the slice"
	if v.Slab > 0 {
		shown = english.Plural(int(v.Slab), "layer", "")
	}
	if u.slider(u.field("Slab"), &v.Slab, 0, thickest, shown) {
		u.tell(document.SetView{View: v})
	}
	u.tooltip("How much is left where the volume is cut: everything behind the slice, or only a few layers.")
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
	drawActionSwitch(u, "view.follow", u.state.Following)
	if !u.state.Lens.IsFlat() {
		u.sameLineAt(secondColumn)
		drawActionSwitch(u, "view.fly", u.state.Lens.Flies())
	}
}

// drawActionSwitch is a checkbox for an action that turns something on and off.
func drawActionSwitch(u *ui, id workbench.ActionID, on bool) {
	action := workbench.ActionOf(id)
	if u.checkbox(action.Label, &on) {
		u.act(id)
	}
	u.tooltip(action.Tip())
}

func drawRendering(u *ui) {
	v := u.state.Document.View
	isFlat := u.state.Lens.IsFlat()
	switches := []namedSwitch{
		{"Shadows", &v.Shadows, "Let cells cast shadows."},
		{"Occlusion", &v.Occlusion, "Darken the corners where cells crowd each other."},
	}
	if isFlat {
		switches = []namedSwitch{
			{"Grid", &v.Grid, "Draw lines between the cells, and number the axes."},
			{"Trails", &v.Trails, "Leave a fading mark where a cell has died."},
		}
	}
	if isFlat && u.state.Lens.IconSet != nil {
		switches = append(switches, namedSwitch{"Icons", &v.Icons, "Draw the rule's icons, when zoomed in."})
	}
	if u.state.Document.Rule.States() == maxStates {
		const tip = "Draw a state as how full its cell is, and blend between cells."
		switches = append(switches, namedSwitch{"Continuous", &v.Continuous, tip})
	}
	switches = append(switches,
		namedSwitch{"Outline", &v.Outline, "Draw the boundary: solid for walls, and dashed where it wraps."},
		namedSwitch{"Antialias", &v.Antialias, "Smooth jagged edges, when there is time for that."},
		namedSwitch{"Morph", &v.Morph, "Let cells grow and shrink, at speeds up to 8 generations a second."},
	)
	imgui.SeparatorText("Rendering")
	changed := drawSwitches(u, switches...)
	if !isFlat {
		changed = choose(u, u.field("Renderer"), &v.Renderer, view.Renderers()) || changed
		u.tooltip("How plain cubes are drawn. The picture is the same, and auto picks the faster way.")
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

const secondColumn = 140

// drawSwitches puts checkboxes in two columns.
func drawSwitches(u *ui, switches ...namedSwitch) (changed bool) {
	for i, s := range switches {
		if i%2 == 1 {
			u.sameLineAt(secondColumn)
		}
		changed = u.checkbox(s.name, s.on) || changed
		u.tooltip(s.tip)
	}
	return changed
}
