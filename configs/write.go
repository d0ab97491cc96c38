package configs

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// CanWrite says why a file of that name cannot hold this world, or is nil. It does not look at the cells.
func (c *Config) CanWrite(name string) error {
	if formatOf(name).write != nil {
		return nil
	}
	plain, _ := cutExtension(name, gzipSuffix)
	format, ok := patterns.FormatOf(plain)
	if !ok {
		return fmt.Errorf("its extension names no format; use one of %s", strings.Join(Suffixes(), " "))
	}
	return format.Check(c.Topology.Dims(), c.Rule.States())
}

// Write writes the world in the format that name asks for, copying its cells
// only within limit bytes. The notes say what that format could not keep.
func (c *Config) Write(w io.Writer, name string, limit int64) (notes []string, err error) {
	if err := c.CanWrite(name); err != nil {
		return nil, err
	}
	plain, gzipped := cutExtension(name, gzipSuffix)
	if gzipped {
		zipped := gzip.NewWriter(w)
		notes, err = c.Write(zipped, plain, limit)
		if err != nil {
			return nil, err
		}
		return notes, zipped.Close()
	}
	if write := formatOf(name).write; write != nil {
		return nil, write(c, w, limit)
	}
	format, _ := patterns.FormatOf(name)
	if !format.HasTree {
		c = c.expanded(limit)
	}
	pattern := c.pattern()
	notes = slices.Concat(
		format.Warnings(name, pattern), c.gollyWarnings(name, format, pattern), c.losses(name, format, pattern))
	states := c.Rule.States()
	if _, isFile := fileOf(c.Rule); isFile && format.HasTree {
		states = max(states, 3) // for a rule file, Golly reads only the form of macrocell that has many states
	}
	return notes, format.Encode(w, pattern, states, limit)
}

// leastExpandedBytes returns a low estimate of the memory that a tree takes as chunks. [space.Tree.ExpandedBytes] is a
// high one: it gives every chunk all the states, and in 3D counts a chunk for each of the 32 leaves that can share it.
func leastExpandedBytes(tree *space.Tree) float64 {
	if tree.Dims > 2 {
		return tree.ExpandedBytes() / 64
	}
	return tree.ExpandedBytes() / 2
}

// expanded returns the config with its cells as chunks, if they are a tree that fits within limit as those.
// Otherwise it returns c.
func (c *Config) expanded(limit int64) *Config {
	tree, ok := c.Cells.(*space.Tree)
	if !ok || leastExpandedBytes(tree) > float64(limit) {
		return c
	}
	leaves := struct{ space.Source }{tree} // so that Collect measures the copy, and does not go by the estimate
	cells, err := space.Collect(leaves, c.Topology.Dims(), limit)
	if err != nil {
		return c
	}
	copied := *c
	copied.Cells = cells
	return &copied
}

// readableWithin returns the config in the form in which a saved world of it is likeliest to open within limit.
// A tree with little repetition takes several times the memory of the same cells as chunks.
func (c *Config) readableWithin(limit int64) *Config {
	if tree, ok := c.Cells.(*space.Tree); ok && tree.Bytes() > limit/2 {
		return c.expanded(limit)
	}
	return c
}

func (c *Config) cells() space.Source {
	if c.Cells == nil {
		return space.NewCells(c.Topology.Dims())
	}
	return c.Cells
}

// pattern returns the world as a pattern file has it, with its rule spelt for Golly where Golly has it.
func (c *Config) pattern() *patterns.Pattern {
	p := &patterns.Pattern{
		Name: c.Name, Author: c.Credit, Comments: c.Comments, Generation: c.Generation,
		Dims: c.Topology.Dims(), Cells: c.cells(), Topology: c.Topology,
	}
	for state := 1; state < c.Rule.States(); state++ {
		p.Palette = append(p.Palette, uint32(c.View.StateColor(uint8(state), c.Rule.States())))
	}
	if c.Description != "" {
		p.Comments = append([]string{c.Description}, p.Comments...)
	}
	p.Rule = rules.GollyNotation(c.Rule)
	file, isFile := fileOf(c.Rule)
	if isFile && file != c.listedRule { // its name would find nothing, or another rule
		p.RuleText = file.Joined()
	}
	if grid, ok := c.gollyGrid(); ok && grid != "" && p.Rule != "" {
		p.Rule += ":" + grid
	}
	return p
}

// gollyGrid is the topology's, unless the suffix would change what birth on 0 means.
func (c *Config) gollyGrid() (string, bool) {
	if c.hidesBackground(true) != c.hidesBackground(c.Topology.FromGolly()) {
		return "", false
	}
	return c.Topology.GollyGrid()
}

// keepsTopology reports whether a file of p, in that format, opens with the world's topology.
func (c *Config) keepsTopology(format patterns.Format, p *patterns.Pattern) bool {
	if stated, ok := format.StatedTopology(p); ok {
		return stated == c.Topology
	}
	_, isGollyGrid := c.gollyGrid()
	isInRule := isGollyGrid && format.HasRule && p.Rule != ""
	return isInRule || c.Topology == space.Infinite(c.Topology.Dims())
}

// losses returns a note on what a file of p does not keep of the world, if there is anything.
func (c *Config) losses(name string, format patterns.Format, p *patterns.Pattern) []string {
	keepsRule := format.HasRule && p.Rule != "" && (p.RuleText == "" || format.HasRuleText)
	ruleIsAssumed := c.defaulted || p.Rule == "B3/S23"
	var lost []string
	for what, isLost := range map[string]bool{
		"dimension":         c.Topology.Dims() < format.MinDims,
		"rule":              !keepsRule && !ruleIsAssumed,
		"size and boundary": !c.keepsTopology(format, p),
		"position":          !format.HasPosition && c.cells().Bounds().Min != (space.Point{}),
		"generation":        !format.HasGeneration && c.Generation != 0,
		"credits":           !format.HasCredits && c.Credit != "",
	} {
		if isLost {
			lost = append(lost, what)
		}
	}
	if len(lost) == 0 {
		return nil
	}
	slices.Sort(lost)
	const note = "%s does not keep the world's %s; a .voxlife file keeps everything"
	return []string{fmt.Sprintf(note, name, strings.Join(lost, ", "))}
}
