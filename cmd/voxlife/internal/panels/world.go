//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/world/space"
)

// A worldForm is the axes as they are being typed, until they are applied.
type worldForm struct {
	from   space.Topology
	axes   []space.Axis
	ranged bool
}

func (p *Panels) worldTab() {
	b, form := p.b, &p.world
	if form.from != b.Status.Topology {
		form.from, form.axes = b.Status.Topology, slices.Clone(b.Status.Topology.Axes())
		form.ranged = slices.ContainsFunc(form.axes, func(axis space.Axis) bool { return axis.Middle() != 0 })
	}
	if b.Config.Description != "" {
		paragraph(dimText, b.Config.Description)
	}
	imgui.SeparatorText("Size and boundary")
	for i := range form.axes {
		p.axisRow(i)
	}
	p.checkbox("Min and max", &form.ranged)
	imgui.BeginDisabledV(slices.Equal(form.axes, form.from.Axes()))
	if imgui.SameLine(); p.toggle("Apply", true, 70) {
		if topology, err := space.NewTopology(form.axes...); err != nil {
			b.Fail(err)
		} else {
			b.SetTopology(topology)
		}
	}
	if imgui.SameLine(); p.button("Revert") {
		form.from = space.Topology{}
	}
	imgui.EndDisabled()
	p.soupForm()
	if len(form.axes) == 2 {
		imgui.SeparatorText("Into the cube")
		paragraph(dimText, "As two layers under Bays's 5766, Conway's glider flies on.")
		p.action("Lift into 3D", false)
	}
}

func (p *Panels) axisRow(i int) {
	axis, name := &p.world.axes[i], space.AxisNames[i:i+1]
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(name)
	imgui.SameLineV(18*p.scale, -1)
	imgui.SetNextItemWidth(104 * p.scale)
	const infinite = "infinite"
	choices, present := []string{infinite}, infinite
	for boundary := range space.FlipX + space.Boundary(len(p.world.axes)) {
		if choices = append(choices, boundary.String()); axis.Bounded && axis.Boundary == boundary {
			present = boundary.String()
		}
	}
	if picked, ok := choose(p, "##boundary "+name, present, slices.DeleteFunc(slices.Clone(choices), func(c string) bool { return c == "flip-"+name })); ok {
		if !axis.Bounded {
			*axis = space.CenteredAxis(64, space.Wrap)
		}
		if axis.Boundary = space.Boundary(slices.Index(choices, picked) - 1); picked == infinite {
			*axis = space.Axis{}
		}
	}
	if !axis.Bounded {
		return
	}
	imgui.SameLine()
	if size := axis.Size(); !p.world.ranged {
		if imgui.SetNextItemWidth(-1); p.number("##size "+name, &size) && size > 0 {
			*axis = space.CenteredAxis(size, axis.Boundary)
		}
		return
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X/2 - 3*p.scale)
	p.number("##min "+name, &axis.Min)
	imgui.SameLine()
	imgui.SetNextItemWidth(-1)
	p.number("##max "+name, &axis.Max)
}

func (p *Panels) soupForm() {
	b := p.b
	soup := &b.Config.Soup
	imgui.SeparatorText("Soup")
	if percent := int64(soup.Density*100 + 0.5); p.slider(p.field("Density"), &percent, 0, 100, strconv.FormatInt(percent, 10)+"%") {
		soup.Density = float64(percent) / 100
	}
	size := soup.In(b.Status.Topology).Box.Size()
	if p.numbers("Soup size", size[:b.Status.Topology.Dims()]) && slices.Min(size[:]) > 0 {
		soup.Size = size
	}
	p.number(p.field("Seed"), &soup.Seed)
	if p.button("Sow") {
		b.Sow()
	}
	p.tooltip("Start again from exactly this soup.")
	imgui.SameLine()
	p.actions("New soup", "Clear all")
}
