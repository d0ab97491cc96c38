package patterns

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

func decodeRLE3(t *text, limit int64) (*Pattern, error) {
	p := &Pattern{Placed: true, YUp: true, Rule: "3D5..7/6"}
	side, corner := int64(100), space.Point{}
	for line, ok := t.next(); ok; line, ok = t.next() {
		var err error
		switch {
		case rleHeader.MatchString(line):
			if err := p.readHeader(t, line); err != nil {
				return nil, t.at(err)
			}
			axis := space.CenteredAxis(side, space.Wrap)
			if p.Topology, err = space.NewTopology(axis, axis, axis); err != nil {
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
		switch value := pair[2]; pair[1] {
		case "version":
			if value != "1" {
				err = fmt.Errorf("this is RLE3 version %s, and only version 1 is known", value)
			}
		case "size":
			if *side, err = strconv.ParseInt(value, 10, 64); err != nil || *side < 1 {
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
		axis := space.CenteredAxis(p.Topology.Axis(0).Size(), space.Wrap)
		if torus, _ := space.NewTopology(axis, axis, axis); torus == p.Topology {
			return axis.Size(), true
		}
	}
	side = 100
	if bounds := p.Cells.Bounds(); !bounds.Empty() {
		for axis := range 3 {
			side = max(side, -2*bounds.Min[axis], 2*bounds.Max[axis]+1)
		}
	}
	return side, false
}

func encodeRLE3(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	side, _ := RLE3Side(p)
	corner, size := cornerAndSize(cells)
	w.printf("3D version=1 size=%d pos=%s gen=%d\n", side, corner.Add(space.Point{side / 2, side / 2, side / 2}).Join(3, ","), p.Generation)
	p.writeCredits(w, "# Name: ", "# Author: ", "# ")
	w.printf("x=%d y=%d z=%d rule=%s\n", size[0], size[1], size[2], cmp.Or(p.Rule, "3D5..7/6"))
	writeRuns(w, cells, corner)
	return nil
}
