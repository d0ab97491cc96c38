//go:build cgo

package render3d

import (
	"math"
	"weak"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/internal/field"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

func init() { techniques["cloud"] = newCloud }

const (
	// cloudDepth is the optical depth straight through the middle of a typical pattern, whatever its size.
	cloudDepth = 1.7
	// maxDensity is the optical depth of one cell of a pattern of only a few.
	maxDensity = 1.5
	// A ray takes about stridesAcross strides through a cloud, if they can be within these lengths in cells.
	stridesAcross        = 128
	minStride, maxStride = 0.3, 1
	// A stride blends eight texels, and colors the result.
	workPerStride = 4

	// Blocks hide what is behind them, however few cells they stand for. So a reduced frame is drawn as a cloud
	// once blocks take up crowdedShare of its bounds, if on average they are less full than thinShare.
	crowdedShare = 0.1
	thinShare    = 0.5
)

// cloud draws fields as a gas that glows.
type cloud struct {
	*fields
	// census is of the frame counted, and took its states as continuous or not.
	counted    weak.Pointer[space.Frame]
	continuous bool
	census     field.Census
}

func newCloud() (technique, error) { return &cloud{fields: newFields()}, nil }

func (c *cloud) bid(p *pass) bid {
	switch {
	case p.IsFlat():
		return bid{}
	case p.Style == view.Cloud || c.readsBetterThanBlocks(p):
		return bidWithFields(p, needed)
	}
	return bid{}
}

func (c *cloud) readsBetterThanBlocks(p *pass) bool {
	if p.unit == 1 || !p.IsPlain() || p.Renderer != view.AutoRenderer {
		return false
	}
	census := c.censusOf(p)
	return census.Count > crowdedShare*census.Bounds.Volume() && census.Mass < thinShare*census.Count
}

func (c *cloud) censusOf(p *pass) field.Census {
	if c.counted.Value() != p.Frame || c.continuous != p.Continuous {
		c.counted = weak.Make(p.Frame)
		c.continuous = p.Continuous
		c.census = field.TakeCensus(p.Frame, p.Continuous)
	}
	return c.census
}

func (c *cloud) prepare(p *pass) { c.hold(p, field.Cloud) }

// densityOf returns the optical depth of one full cell that makes a pattern neither faint nor solid.
func densityOf(census field.Census) float64 {
	if census.Mass == 0 {
		return maxDensity
	}
	// A pattern takes up more room than its cells would if they were packed, and less than its bounds.
	room := math.Sqrt(census.Count * census.Bounds.Volume())
	cellsInTheWay := census.Mass / math.Pow(room, 2.0/3)
	return min(cloudDepth/cellsInTheWay, maxDensity*census.Count/census.Mass)
}

func (c *cloud) draw(p *pass, _ int) progress {
	density := densityOf(c.censusOf(p))
	if p.Before != nil {
		before := densityOf(field.TakeCensus(p.Before, p.Continuous))
		density = before + p.Phase*(density-before)
	}
	stride := mgl64.Clamp(math.Cbrt(c.bounds.Volume())/stridesAcross, minStride, maxStride)

	shader := p.device.useVariant("cloud.frag", features{morph: p.Before != nil})
	p.setCamera(shader)
	c.setFields(p, shader)
	shader.set("density", density)
	shader.set("stride", stride)
	lit := p.reach(c.bounds)
	p.cover(shader, lit, workPerStride*longestRay(c.bounds)/stride)
	return progress{lit: lit}
}
