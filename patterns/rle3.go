package patterns

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var rle3Format = Format{
	Suffix:  ".rle3",
	MinDims: 3, MaxDims: 3, MaxStates: 2,
	HasRule: true, HasPosition: true, HasGeneration: true, HasCredits: true,
	readers:  []reader{{bySignature, hasRLE3Header, decodeRLE3}},
	encode:   encodeRLE3,
	topology: rle3Topology,
	warnings: rle3Warnings,
}

const (
	// gollyMaxSide is the largest torus that Golly opens, and the one that a file gets if it states none.
	gollyMaxSide    = 100
	rle3DefaultRule = "3D5..7/6"
)

var rle3Header = regexp.MustCompile(`^3D(\s+\w+=.*)?$`)

func hasRLE3Header(head *textHead) bool { return rle3Header.MatchString(head.first) }

func cubicTorus(side int64) (space.Topology, error) {
	axis := space.CenteredAxis(side, space.Wrap)
	return space.NewTopology(axis, axis, axis)
}

func decodeRLE3(t *text, limit int64) (*Pattern, error) {
	p := &Pattern{Placed: true, YUp: true, Rule: rle3DefaultRule}
	side, corner := int64(gollyMaxSide), space.Point{}
	for line, ok := t.next(); ok; line, ok = t.next() {
		var err error
		switch {
		case rleHeader.MatchString(line):
			if err := p.readHeader(t, line); err != nil {
				return nil, t.at(err)
			}
			p.Topology, err = cubicTorus(side)
			if err != nil {
				return nil, err
			}
			p.Dims = 3
			return p.readRuns(t, corner.Add(p.Topology.Box().Min), limit)
		case strings.HasPrefix(line, "3D"):
			err = p.readRLE3Keys(line, &side, &corner)
		case line != "":
			p.readLabelled(strings.TrimPrefix(line, "#"))
		}
		if err != nil {
			return nil, t.at(err)
		}
	}
	return nil, fmt.Errorf("%w: it has no line such as x=4 y=3 z=2", errCutShort)
}

func (p *Pattern) readRLE3Keys(line string, side *int64, corner *space.Point) (err error) {
	for _, pair := range keyPair.FindAllStringSubmatch(line, -1) {
		switch value := pair[2]; strings.ToLower(pair[1]) {
		case "version":
			if value != "1" {
				err = fmt.Errorf("this is RLE3 version %s, and only version 1 is known", value)
			}
		case "size":
			*side, err = strconv.ParseInt(value, 10, 64)
			if err != nil || *side < 1 {
				err = fmt.Errorf("the size %q is not a positive whole number", value)
			}
		case "pos":
			*corner, err = parsePoint(strings.Split(value, ","))
		case "gen":
			p.Generation, err = parseGeneration(value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// RLE3Side returns the side of the torus that an RLE3 file of p states, and
// whether that is p's own topology. If not, it is one that holds the cells where they are.
func RLE3Side(p *Pattern) (side int64, exact bool) {
	if p.Topology.Dims() == 3 {
		side = p.Topology.Axis(0).Size()
		if torus, _ := cubicTorus(side); torus == p.Topology {
			return side, true
		}
	}
	side = gollyMaxSide
	if bounds := p.Cells.Bounds(); !bounds.Empty() {
		for axis := range 3 {
			side = max(side, -2*bounds.Min[axis], 2*bounds.Max[axis]+1)
		}
	}
	return side, false
}

func rle3Topology(p *Pattern) space.Topology {
	side, _ := RLE3Side(p)
	torus, _ := cubicTorus(side) // one too large to make is no topology at all
	return torus
}

func rle3Warnings(name string, p *Pattern) []string {
	side, _ := RLE3Side(p)
	if side <= gollyMaxSide {
		return nil
	}
	const warning = "%s is a torus of side %d, and Golly opens only those up to %d"
	return []string{fmt.Sprintf(warning, name, side, gollyMaxSide)}
}

func encodeRLE3(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	side, _ := RLE3Side(p)
	corner, size := cornerAndSize(cells)
	fromTorusCorner := corner.Add(space.Point{side / 2, side / 2, side / 2})
	w.printf("3D version=1 size=%d pos=%s gen=%d\n", side, fromTorusCorner.Join(3, ","), p.Generation)
	p.writeCredits(w, "# Name: ", "# Author: ", "# ")
	w.printf("x=%d y=%d z=%d rule=%s\n", size[0], size[1], size[2], cmp.Or(p.Rule, rle3DefaultRule))
	writeRuns(w, cells, corner)
	return nil
}
