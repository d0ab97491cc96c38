//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/world/space"
)

// A worldPanel has the axes as they are being typed, until they are applied.
type worldPanel struct {
	// from is the topology that they started as.
	from space.Topology
	axes []space.Axis
	// ranged shows each axis's ends, and not its size.
	ranged bool
}

func (p *worldPanel) draw(u *ui) {
	doc := u.state.Document
	if p.from != doc.Topology {
		p.startFrom(doc.Topology)
	}
	imgui.SeparatorText("Size and boundary")
	for i := range p.axes {
		p.drawAxis(u, i)
	}
	u.checkbox("Min and max", &p.ranged)
	u.tooltip("Give the first and last coordinate of each axis, in place of its size.")
	imgui.SameLine()
	p.drawButtons(u)
	drawSoup(u)
	drawEngine(u)
	if doc.Topology.Dims() == 2 {
		imgui.SeparatorText("Into the cube")
		paragraph(dimText, "As two layers under Bays's 5766, Conway's glider flies on.")
		u.action("world.lift", false)
	}
	imgui.SeparatorText("About")
	if description := doc.Config().Description; description != "" {
		paragraph(dimText, cutShort(description, longestMessage))
	}
	u.action("file.about", false)
}

func (p *worldPanel) startFrom(topology space.Topology) {
	p.from = topology
	p.axes = topology.Axes()
	p.ranged = slices.ContainsFunc(p.axes, func(axis space.Axis) bool { return axis.Middle() != 0 })
}

func (p *worldPanel) drawButtons(u *ui) {
	imgui.BeginDisabledV(slices.Equal(p.axes, p.from.Axes()))
	defer imgui.EndDisabled()
	if u.toggle("Apply", true, 70) {
		if topology, err := space.NewTopology(p.axes...); err != nil {
			u.send(workbench.Fail(err))
		} else {
			u.tell(document.SetTopology{Topology: topology})
		}
	}
	u.tooltip("Give the world this size and boundary. Its cells stay.")
	imgui.SameLine()
	if u.button("Revert") {
		p.startFrom(p.from)
	}
	u.tooltip("Go back to the size and boundary that the world has.")
}

func axisName(axis int) string { return space.AxisNames[axis : axis+1] }

func (p *worldPanel) drawAxis(u *ui, i int) {
	axis, name := &p.axes[i], axisName(i)
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(name)
	u.sameLineAt(18)
	imgui.SetNextItemWidth(104 * u.scale)
	drawBoundary(u, axis, i, len(p.axes))
	if !axis.Bounded {
		return
	}
	imgui.SameLine()
	if p.ranged {
		imgui.SetNextItemWidth(imgui.ContentRegionAvail().X/2 - 3*u.scale)
		u.number("##min "+name, &axis.Min)
		u.tooltip("The first coordinate along " + name + ".")
		imgui.SameLine()
		imgui.SetNextItemWidth(restOfRow)
		u.number("##max "+name, &axis.Max)
		u.tooltip("The last coordinate along " + name + ".")
		return
	}
	size := axis.Size()
	imgui.SetNextItemWidth(restOfRow)
	if u.number("##size "+name, &size) && size > 0 {
		*axis = space.CenteredAxis(size, axis.Boundary)
	}
	u.tooltip("How many cells there are along " + name + ".")
}

// drawBoundary chooses what lies past the ends of the i-th of so many axes.
func drawBoundary(u *ui, axis *space.Axis, i, dims int) {
	const infinite = "infinite"
	names := []string{infinite}
	boundaries := map[string]space.Boundary{}
	for boundary := range space.FlipX + space.Boundary(dims) {
		if flipsItself := boundary == space.FlipX+space.Boundary(i); !flipsItself {
			names = append(names, boundary.String())
			boundaries[boundary.String()] = boundary
		}
	}
	name := infinite
	if axis.Bounded {
		name = axis.Boundary.String()
	}
	picked := choose(u, "##boundary "+axisName(i), &name, names)
	u.tooltip("The boundary of " + axisName(i) + ": wrap joins its ends, as on a torus; dead and alive are walls; " +
		"mirror reflects; a flip joins them with a twist. An infinite axis has the size inf.")
	switch {
	case !picked:
	case name == infinite:
		*axis = space.Axis{}
	case axis.Bounded:
		axis.Boundary = boundaries[name]
	default:
		*axis = document.FittingAxis(u.state.Document.Bounds, i, boundaries[name], document.UsualSize(dims))
	}
}

func drawSoup(u *ui) {
	doc := u.state.Document
	before := doc.Config().Soup
	soup := before
	imgui.SeparatorText("Soup: random cells")
	percent := int64(math.Round(soup.Density * 100))
	if u.slider(u.field("Soup density"), &percent, 0, 100, strconv.FormatInt(percent, 10)+"%") {
		soup.Density = float64(percent) / 100
	}
	u.tooltip("The share of the soup's cells that start alive.")
	size := soup.In(doc.Topology).Box.Size()
	const aboutSize = "The size of the soup's box, in the middle of the world."
	if u.numbers("Soup size", aboutSize, size[:doc.Topology.Dims()]) && slices.Min(size[:]) > 0 {
		soup.Size = size
	}
	u.number(u.field("Seed"), &soup.Seed)
	u.tooltip("The same number always gives the same random cells. In a config, it is the key random of [seed].")
	if soup != before {
		u.tell(document.SetSoup{Soup: soup})
	}
	if u.button("Start this soup") {
		u.tell(document.StartSoup{Soup: soup})
	}
	u.tooltip("Start again from exactly this soup.")
	imgui.SameLine()
	u.actions("run.soup", "edit.clear-all")
}

func drawEngine(u *ui) {
	doc := u.state.Document
	imgui.SeparatorText("Engine: " + doc.Engine)
	on := doc.WantsGPU
	u.checkbox("Step on the graphics card", &on)
	u.tooltip("The cells are the same either way. A card is far quicker for a large, busy world " +
		"that has a size on every axis, and a wrap or dead boundary. This is the gpu engine.")
	if on != doc.WantsGPU {
		u.tell(document.UseGPU{On: on})
	}
	if doc.GPUObstacle != nil {
		paragraph(dimText, "Not in use: "+doc.GPUObstacle.Error()+".")
	}
}
