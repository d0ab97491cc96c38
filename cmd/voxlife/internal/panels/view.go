//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func (p *Panels) viewTab() {
	b := p.b
	v, lens := &b.View, b.Lens()
	if layout, ok := choose(p, p.field("Layout"), v.Layout, b.Layouts()); ok {
		b.SetLayout(layout)
	}
	p.tooltip("split shows a slice beside the volume; spacetime stacks a 2D run into a sculpture. Key: V")
	if lens.Topology != b.Status.Topology && p.slider(p.field("Depth"), &v.Depth, 10, 1000, strconv.FormatInt(v.Depth, 10)+" generations") {
		b.Fit()
	}
	if lens.Topology.Dims() >= 3 {
		p.slices(&lens)
	}
	imgui.SeparatorText("Camera")
	if !lens.IsFlat() {
		p.actions("Look along x", "Look along y", "Look along z")
		p.switches([]namedSwitch{{"Orthographic", &v.Orthographic}, {"Spin", &v.Spin}})
	}
	if following := b.Following; p.checkbox("Follow", &following) {
		b.ToggleFollowing()
	}
	p.colors()
	imgui.SeparatorText("Look")
	if lens.IsFlat() {
		p.switches([]namedSwitch{{"Grid", &v.Grid}, {"Trails", &v.Trails}, {"Outline", &v.Outline}, {"Antialias", &v.Antialias}})
		return
	}
	p.switches([]namedSwitch{{"Shadows", &v.Shadows}, {"Occlusion", &v.Occlusion}, {"Outline", &v.Outline}, {"Antialias", &v.Antialias}})
	v.Renderer, _ = choose(p, p.field("Renderer"), v.Renderer, view.Renderers())
}

type namedSwitch struct {
	name string
	on   *bool
}

func (p *Panels) switches(all []namedSwitch) {
	for i, s := range all {
		if i%2 == 1 {
			imgui.SameLineV(140*p.scale, -1)
		}
		p.checkbox(s.name, s.on)
	}
}

func (p *Panels) slices(lens *view.Lens) {
	b, subject, axes := p.b, p.b.Subject(), lens.VolumeAxes()
	imgui.SeparatorText("Slice")
	for axis := range lens.Topology.Dims() {
		name, slice, shown := space.AxisNames[axis:axis+1], b.View.Slices[axis], slices.Contains(axes[:], axis)
		changed := false
		switch {
		case !shown:
			imgui.AlignTextToFramePadding()
			imgui.TextUnformatted(name)
		case lens.IsFlat():
			changed = imgui.RadioButtonBool(name+"##plane", lens.PlaneAxis() == axis)
		default:
			changed = p.checkbox(name+"##cut", &slice.Cut)
		}
		imgui.SameLineV(50*p.scale, -1)
		imgui.SetNextItemWidth(-1)
		if p.slider("##slice "+name, &slice.At, subject.Min[axis], subject.Max[axis], strconv.FormatInt(lens.SliceAt(axis), 10)) {
			slice.Cut, changed = shown, true
		}
		if changed {
			b.SetSlice(axis, slice)
		}
	}
	if !lens.IsFlat() {
		thickness := "cut away"
		if b.View.Slab > 0 {
			thickness = strconv.FormatInt(b.View.Slab, 10) + " thick"
		}
		p.slider(p.field("Slab"), &b.View.Slab, 0, 16, thickness)
	}
	if dims := lens.Topology.Dims(); dims > 3 {
		letters := []string{"x", "y", "z", "w", "v", "u"}[:dims]
		p.field("Axes")
		for which, axis := range axes {
			imgui.SetNextItemWidth(52 * p.scale)
			if letter, ok := choose(p, "##axis "+strconv.Itoa(which), letters[axis], letters); ok {
				b.ShowAxis(which, slices.Index(letters, letter))
			}
			imgui.SameLine()
		}
		imgui.NewLine()
	}
}

func (p *Panels) colors() {
	const own = "your own"
	v := &p.b.View
	imgui.SeparatorText("Color")
	v.Color, _ = choose(p, p.field("Color"), v.Color, view.Colorings())
	if name, ok := choose(p, p.field("Palette"), cmp.Or(v.Palette.Name, own), append(view.PaletteNames(), own)); ok && name != own {
		v.Palette = view.Palette{Name: name}
	} else if ok {
		v.Palette = view.Palette{Own: v.Palette.Colors()}
	}
	const swatchesPerRow = 8
	for i, color := range v.Palette.Colors() {
		if i%swatchesPerRow == 0 {
			p.field("")
		} else {
			imgui.SameLineV(0, p.scale)
		}
		if swatch("##stop"+strconv.Itoa(i), &color) {
			v.Palette = view.Palette{Own: slices.Clone(v.Palette.Colors())}
			v.Palette.Own[i] = color
		}
	}
	p.field("Background")
	for _, background := range []view.Color{view.Dark, view.Light} {
		if p.toggle(background.String(), v.Background == background, 0) {
			v.Background = background
		}
		imgui.SameLine()
	}
	swatch("##background", &v.Background)
}

func swatch(id string, color *view.Color) bool {
	rgb := color.RGB()
	changed := imgui.ColorEdit3V(id, &rgb, imgui.ColorEditFlagsNoInputs)
	if changed {
		*color = 0
		for _, part := range rgb {
			*color = *color<<8 | view.Color(min(max(part, 0), 1)*255+0.5)
		}
	}
	return changed
}
