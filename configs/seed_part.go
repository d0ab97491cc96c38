package configs

// This file reads the keys of [seed], or of each [[seed]].

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/configs/internal/layers"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules/settings"
	"github.com/voxlife/voxlife/world/space"
)

const maxSeedParts = 1000

// A part's kind is the key that gives its cells.
const (
	soupKind    = "soup"
	patternKind = "pattern"
	cellsKind   = "cells"
	rleKind     = "rle"
)

// A part is one table of a seed, as far as it can be read before the world and the rule are known.
type part struct {
	path    []string        // leads to its table in the document
	flagged *settings.Table // the keys that flags gave; may be nil
	kind    string          // "" for an empty table

	soup      Soup
	size      []int64 // nil unless it was given
	hasRandom bool
	states    settings.Value

	pattern string
	origin  *origin // holds its cells, unless it is a soup or has none

	state   settings.Value
	advance int64
	turn    layers.Turn
	at      []int64
}

func newPart() *part { return &part{soup: Soup{Density: defaultDensity, Seed: 1}} }

func (p *part) isSoup() bool { return p.kind == soupKind }

// isChanged reports whether anything is done to the part's cells once they are made.
func (p *part) isChanged() bool {
	return p.state != nil || p.advance > 0 || p.turn.Axes > 0 || p.at != nil
}

// readParts returns one part for a [seed], even an absent one, and one for each [[seed]].
func (l *loader) readParts() ([]*part, error) {
	var list settings.List
	if l.doc != nil {
		list, _ = l.doc.root.Clone().Get("seed").(settings.List)
	}
	if len(list) == 0 {
		p, err := l.readPart(l.doc.table("seed"), "seed")
		return []*part{p}, err
	}
	if len(list) > maxSeedParts {
		return nil, l.doc.locate(fmt.Errorf("has %d parts, over the limit of %d", len(list), maxSeedParts), "seed")
	}
	var parts []*part
	for i, item := range list {
		keys, ok := item.(*settings.Table)
		if !ok {
			const advice = "each part must be a table of keys, not %s; write [[seed]] above the keys of each"
			return nil, l.doc.locate(fmt.Errorf(advice, settings.Brief(item)), "seed")
		}
		p, err := l.readPart(keys.Clone(), "seed", strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, nil
}

func (l *loader) readPart(keys *settings.Table, path ...string) (*part, error) {
	p := newPart()
	p.path = path
	p.readSoup(keys)
	inList := len(path) > 1
	p.readKind(keys, inList)
	p.readChanges(keys)
	p.pattern = keys.Text("pattern", "")
	if inList && p.kind == patternKind && p.pattern == "" { // in a lone [seed], that asks for an empty world
		keys.Fail("pattern", "is empty; give a file, or a name from the library")
	}
	var listed *patterns.Pattern
	if keys.Has("rle") {
		var err error
		listed, err = patterns.Decode(strings.NewReader(keys.Text("rle", "")), l.room())
		if err != nil {
			keys.Fail("rle", "%v", err)
		}
	} else {
		listed = readCells(keys, l.doc.worldDims())
	}
	if err := keys.Err(); err != nil {
		return nil, l.doc.locate(err, path...)
	}
	if listed != nil {
		p.origin = &origin{name: l.doc.name, pattern: listed}
		l.held += heldBytes(listed.Cells)
	}
	return p, nil
}

// readSoup reads the keys of a soup. One that is absent stays as it is.
func (p *part) readSoup(keys *settings.Table) {
	soup := &p.soup
	soup.Density = keys.Float("soup", soup.Density, 0, 1)
	soup.Seed = keys.Int("random", soup.Seed, math.MinInt64, math.MaxInt64)
	p.hasRandom = p.hasRandom || keys.Has("random")
	if value := keys.Get("size"); value != nil {
		size, err := parseSoupSize(value.TOML())
		if err != nil {
			keys.Fail("size", "%v", err)
		}
		p.size = size
		soup.Size = space.BoxOfSize(space.Point{}, size...).Size()
	}
	soup.Ball = keys.Word("shape", shapeName(soup.Ball), "box", "ball") == "ball"
	soup.Thickness = keys.Int("thickness", soup.Thickness, 1, space.MaxCoordinate)
	names := space.SymmetryNames()
	soup.Symmetry = space.Symmetry(slices.Index(names, keys.Word("symmetry", soup.Symmetry.String(), names...)))
	if keys.Has("states") {
		p.states = keys.Get("states")
	}
}

func shapeName(ball bool) string {
	if ball {
		return "ball"
	}
	return "box"
}

func parseSoupSize(text string) ([]int64, error) {
	sizes, err := parseSize(text)
	if slices.Contains(sizes, 0) {
		return nil, errors.New("a soup cannot be infinite")
	}
	return sizes, err
}

// readKind finds the key that gives the part's cells, and refuses those that do not go with it.
func (p *part) readKind(keys *settings.Table, inList bool) {
	kinds := []string{soupKind, patternKind, cellsKind, rleKind}
	kinds = slices.DeleteFunc(kinds, func(key string) bool { return !keys.Has(key) })
	switch {
	case len(kinds) > 1:
		keys.Fail(kinds[1], "does not go with %s: a seed is a soup, a pattern, a list of cells or RLE; "+
			"for several parts, give each its own [[seed]]", kinds[0])
	case len(kinds) == 1:
		p.kind = kinds[0]
	case inList || len(keys.Keys()) > 0:
		keys.Fail("soup", "is missing; give the density, such as 0.3, or else a pattern or cells")
	}
	if p.isSoup() {
		return
	}
	onlyForSoups := []string{"shape", "thickness", "symmetry", "states"}
	if inList { // beside the pattern of a lone [seed], these two serve --soup and the window
		onlyForSoups = append(onlyForSoups, "size", "random")
	}
	for _, key := range onlyForSoups {
		if keys.Has(key) {
			keys.Fail(key, "is only for a soup, and does not go with %s", p.kind)
		}
	}
}

// readChanges reads the keys that any kind of part takes.
func (p *part) readChanges(keys *settings.Table) {
	p.state = keys.Get("state")
	if p.state != nil && keys.Has("states") {
		keys.Fail("state", "does not go with states, all of which it would replace; keep one of them")
	}
	p.advance = keys.Int("advance", 0, 0, maxAdvance)
	if keys.Has("turn") {
		turn, err := layers.ParseTurn(strings.Trim(strings.ReplaceAll(keys.Get("turn").TOML(), `"`, ""), "[]"))
		if err != nil {
			keys.Fail("turn", "%v", err)
		}
		p.turn = turn
	}
	if value := keys.Get("at"); value != nil {
		at, ok := settings.AsInts(value)
		if !ok || !isPoint(at) {
			keys.Fail("at", "must be a whole number for each axis, such as [10, -5], and within ±%d; not %s",
				int64(space.MaxCoordinate), settings.Brief(value))
		}
		p.at = at
	}
}

func isPoint(numbers []int64) bool {
	return len(numbers) >= 1 && len(numbers) <= space.MaxDims && space.Everywhere().Contains(pointOf(numbers))
}

func pointOf(numbers []int64) (p space.Point) {
	copy(p[:], numbers)
	return p
}

// readCells reads a list of points. Where the [world] gives the dimension, one more number is the state.
func readCells(keys *settings.Table, dims int) *patterns.Pattern {
	var cells *space.Cells
	for _, value := range keys.List("cells") {
		numbers, ok := settings.AsInts(value)
		state := int64(1)
		if dims > 0 && len(numbers) == dims+1 {
			numbers, state = numbers[:dims], numbers[dims]
		}
		hasRightAxes := len(numbers) <= cmp.Or(dims, space.MaxDims) && (cells == nil || len(numbers) == cells.Dims())
		if !ok || !isPoint(numbers) || !hasRightAxes || state < 0 || state > math.MaxUint8 {
			keys.Fail("cells", "%s is not a cell; each is a list of whole numbers, one for each axis, such as [0, 1]",
				settings.Brief(value))
			return nil
		}
		if cells == nil {
			cells = space.NewCells(len(numbers))
		}
		cells.Set(pointOf(numbers), uint8(state))
	}
	if cells == nil {
		return nil
	}
	return &patterns.Pattern{Dims: cells.Dims(), Cells: cells, Placed: true}
}
