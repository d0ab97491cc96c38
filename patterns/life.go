package patterns

import (
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

func decodeLife105(t *text, limit int64) (*Pattern, error) {
	cells := newCanvas(2, limit)
	p := &Pattern{Dims: 2, Placed: true, Cells: cells.Cells}
	var at space.Point
	for line, ok := t.next(); ok; line, ok = t.next() {
		var err error
		switch fields := strings.Fields(line); {
		case len(fields) == 0:
		case fields[0] == "#P" && len(fields) == 3:
			at, err = parsePoint(fields[1:])
		case fields[0] == "#P" && len(fields) > 1:
			return nil, t.errorf("#P takes an x and a y, not %q", brief(line))
		case line[0] == '#':
			p.readLifeComment(line)
		default:
			err = cells.drawRow(at, line)
			at[1]++
		}
		if err != nil {
			return nil, t.at(err)
		}
	}
	return p, nil
}

func (p *Pattern) readLifeComment(line string) {
	switch tag, rest := line[:min(2, len(line))], strings.TrimSpace(line[min(2, len(line)):]); tag {
	case "#N":
		p.Rule = "B3/S23"
	case "#R":
		p.Rule = rest
	case "#D", "#C":
		p.readLabelled(rest)
	case "#O":
		p.Author = rest
	}
}

func decodeLife106(t *text, limit int64) (*Pattern, error) {
	cells := newCanvas(2, limit)
	p := &Pattern{Dims: 2, Placed: true, Cells: cells.Cells}
	for line, ok := t.next(); ok; line, ok = t.next() {
		fields := strings.Fields(strings.ReplaceAll(line, ",", " "))
		switch {
		case len(fields) == 0:
		case line[0] == '#':
			p.readLifeComment(line)
		case len(fields) != 2:
			return nil, t.errorf("expected an x and a y, not %q", brief(line))
		default:
			at, err := parsePoint(fields)
			if err == nil {
				err = cells.set(at, 1)
			}
			if err != nil {
				return nil, t.at(err)
			}
		}
	}
	return p, nil
}

var lifeLike = regexp.MustCompile(`^B(\d*)/S(\d*)$`)

func encodeLife105(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, 2, limit)
	if err != nil {
		return err
	}
	w.printf("#Life 1.05\n")
	p.writeCredits(w, "#D Name: ", "#D Author: ", "#D ")
	if p.Rule == "B3/S23" {
		w.printf("#N\n")
	} else if p.Rule != "" {
		w.printf("#R %s\n", lifeLike.ReplaceAllString(p.Rule, "$2/$1"))
	}
	for chunk := range cells.Chunks() { // narrower than the format's 80 columns
		block, corner := space.NewCells(2), chunk.Bounds().Min
		block.Paste(chunk)
		w.printf("#P %d %d\n", corner[0], corner[1])
		writePicture(w, block, corner, '*')
	}
	return nil
}

func encodeLife106(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, 2, limit)
	if err != nil {
		return err
	}
	w.printf("#Life 1.06\n")
	for at := range cells.All() {
		w.printf("%d %d\n", at[0], at[1])
	}
	return nil
}
