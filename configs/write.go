package configs

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

const (
	savedSuffix = ".voxlife"
	tomlSuffix  = ".toml"
	gzipSuffix  = ".gz"
	// maxInlineBytes bounds the cells that a written config carries as RLE.
	maxInlineBytes = maxConfigBytes / 4
)

// Suffixes lists the endings of the files that [Config.Write] makes. Each may be followed by .gz.
func Suffixes() []string {
	suffixes := []string{savedSuffix, tomlSuffix}
	for _, format := range patterns.Formats() {
		suffixes = append(suffixes, format.Suffix)
	}
	return suffixes
}

// cutExtension returns name without its extension, if that is the given one in any letter case.
// It leaves the rest alone, since changing the case of a name can change its length.
func cutExtension(name, extension string) (stem string, found bool) {
	actual := filepath.Ext(name)
	if !strings.EqualFold(actual, extension) {
		return name, false
	}
	return strings.TrimSuffix(name, actual), true
}

func hasExtension(name, extension string) bool {
	_, found := cutExtension(name, extension)
	return found
}

// CanWrite says why a file of that name cannot hold this world, or is nil. It does not look at the cells.
func (c *Config) CanWrite(name string) error {
	plain, _ := cutExtension(name, gzipSuffix)
	if hasExtension(plain, savedSuffix) || hasExtension(plain, tomlSuffix) {
		return nil
	}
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
	switch {
	case hasExtension(plain, savedSuffix):
		return nil, c.readableWithin(limit).writeSaved(w)
	case hasExtension(plain, tomlSuffix):
		return nil, c.writeTOML(w, limit)
	}
	format, _ := patterns.FormatOf(plain)
	if format.Suffix != ".mc" { // which takes a tree as it is
		c = c.expanded(limit)
	}
	pattern := c.pattern()
	return c.losses(name, format, pattern), format.Encode(w, pattern, c.Rule.States(), limit)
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
	if c.Description != "" {
		p.Comments = append([]string{c.Description}, p.Comments...)
	}
	if spelt, ok := c.Rule.(rules.Spelt); ok {
		if p.Rule = spelt.GollyNotation(); p.Rule == "" {
			p.Rule = spelt.Notation()
		}
	}
	if grid, ok := c.gollyGrid(); ok && grid != "" && p.Rule != "" {
		p.Rule += ":" + grid
	}
	return p
}

// gollyGrid is the topology's, unless the suffix would change what birth on 0 means.
func (c *Config) gollyGrid() (string, bool) {
	if c.Topology.Bounded() && !c.Topology.FromGolly() && rules.BornFromNothing(c.Rule, c.Topology.Dims()) {
		return "", false
	}
	return c.Topology.GollyGrid()
}

func (c *Config) losses(name string, format patterns.Format, p *patterns.Pattern) (notes []string) {
	dims, keepsRule := c.Topology.Dims(), format.HasRule && p.Rule != ""
	_, keepsTopology := c.gollyGrid()
	keepsTopology = keepsTopology && keepsRule || c.Topology == space.Infinite(dims)
	if format.Suffix == ".rle3" {
		var side int64
		if side, keepsTopology = patterns.RLE3Side(p); side > 100 {
			notes = append(notes, fmt.Sprintf("%s is a torus of side %d, and Golly opens only those up to 100", name, side))
		}
	}
	var lost []string
	for what, is := range map[string]bool{
		"dimension":  dims < format.MinDims,
		"rule":       !keepsRule && !c.defaulted && p.Rule != "B3/S23",
		"topology":   !keepsTopology,
		"position":   !format.HasPosition && c.cells().Bounds().Min != (space.Point{}),
		"generation": !format.HasGeneration && c.Generation != 0,
		"credits":    !format.HasCredits && c.Credit != "",
	} {
		if is {
			lost = append(lost, what)
		}
	}
	if slices.Sort(lost); lost != nil {
		notes = append(notes, fmt.Sprintf("%s does not keep the world's %s; a .voxlife file keeps everything", name, strings.Join(lost, ", ")))
	}
	return notes
}

// TOML returns the config as text. Its [seed] is the soup if the cells are that, and is otherwise left out.
func (c *Config) TOML() string {
	if _, souped := c.Cells.(space.Soup); souped {
		return c.tomlWithSeed(c.soupSettings())
	}
	return c.tomlWithSeed(new(settings.Table))
}

func (c *Config) soupSettings() *settings.Table {
	size := c.Soup.In(c.Topology).Box.Size()
	keys := new(settings.Table).Set("soup", settings.Float(c.Soup.Density))
	if c.Soup.Size != (space.Point{}) {
		keys.Set("size", settings.Ints(size[:c.Topology.Dims()]...))
	}
	return keys.Set("random", settings.Int(c.Soup.Seed))
}

func (c *Config) tomlWithSeed(seed *settings.Table) string {
	top := new(settings.Table)
	for _, field := range [][2]string{{"name", c.Name}, {"description", c.Description}, {"source", c.Credit}} {
		if field[1] != "" {
			top.Set(field[0], settings.Text(field[1]))
		}
	}
	var comments settings.List
	for _, comment := range c.Comments {
		comments = append(comments, settings.Text(comment))
		top.Set("comments", comments)
	}
	lines := top.Lines()
	for _, table := range []struct {
		name string
		keys *settings.Table
	}{{"world", worldSettings(c.Topology)}, {"rule", c.Rule.Settings()}, {"view", c.View.Settings(c.Topology.Dims())}, {"seed", seed}} {
		if len(table.keys.Keys()) > 0 {
			lines = slices.Concat(lines, []string{"", "[" + table.name + "]"}, table.keys.Lines())
		}
	}
	return strings.TrimLeft(strings.Join(lines, "\n"), "\n") + "\n"
}

// writeTOML writes the config with its cells: as the soup that they are, or as RLE.
// Only RLE holds a generation, so a world past its start has RLE even if it is empty.
func (c *Config) writeTOML(w io.Writer, limit int64) error {
	_, souped := c.Cells.(space.Soup)
	if c.Generation == 0 && (souped || c.cells().Bounds().Empty()) {
		_, err := io.WriteString(w, c.TOML())
		return err
	}
	var rle strings.Builder
	format, _ := patterns.FormatOf(".rle")
	limit = min(limit, 8*maxInlineBytes)
	pattern := &patterns.Pattern{Dims: c.Topology.Dims(), Cells: c.expanded(limit).cells(), Generation: c.Generation}
	err := format.Encode(&rle, pattern, c.Rule.States(), limit)
	if err != nil || rle.Len() > maxInlineBytes {
		return fmt.Errorf("the cells are too many for a config, whose limit is %d MiB; use .voxlife", maxInlineBytes>>20)
	}
	_, err = fmt.Fprintf(w, "%s\n[seed]\nrle = '''\n%s'''\n", c.tomlWithSeed(new(settings.Table)), rle.String())
	return err
}
