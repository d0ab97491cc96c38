package patterns

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// life105Format makes the entry for one of the format's two suffixes.
func life105Format(suffix string) Format {
	return Format{
		Suffix:  suffix,
		MinDims: 2, MaxDims: 2, MaxStates: 2,
		HasRule: true, HasPosition: true, HasCredits: true,
		readers: lifeReaders,
		encode:  encodeLife105,
	}
}

var life106Format = Format{
	Suffix:  "_106.lif",
	MinDims: 2, MaxDims: 2, MaxStates: 2,
	HasPosition: true,
	readers:     lifeReaders,
	encode:      encodeLife106,
}

var lifeReaders = []reader{
	{byOpening, startsWith("#Life"), decodeLife},
	{byRows, func(head *textHead) bool { return head.first[0] == '#' && isPicture(head) }, decodeLife},
}

// decodeLife reads Life 1.05 and 1.06. Real files have pictures or coordinates under either heading.
func decodeLife(t *text, limit int64) (*Pattern, error) {
	cells := newCanvas(2, limit)
	p := &Pattern{Dims: 2, Placed: true, Cells: cells.Cells}
	var rowStart space.Point
	for line, ok := t.next(); ok; line, ok = t.next() {
		var err error
		fields := strings.Fields(strings.ReplaceAll(line, ",", " "))
		switch {
		case len(fields) == 0:
		case fields[0] == "#P" && len(fields) == 3:
			rowStart, err = parsePoint(fields[1:])
		case fields[0] == "#P" && len(fields) > 1:
			err = fmt.Errorf("#P takes an x and a y, not %q", brief(line))
		case line[0] == '#':
			p.readLifeComment(line)
		case strings.ContainsAny(line[:1], "+-0123456789"):
			err = cells.setPair(fields)
		default:
			_, err = cells.drawRow(rowStart, line)
			rowStart[1]++
		}
		if err != nil {
			return nil, t.at(err)
		}
	}
	return p, nil
}

// setPair makes the cell at an x and a y alive. As in Golly, #P does not move it.
func (c canvas) setPair(fields []string) error {
	if len(fields) != 2 {
		return fmt.Errorf("expected an x and a y, not %q", brief(strings.Join(fields, " ")))
	}
	at, err := parsePoint(fields)
	if err != nil {
		return err
	}
	return c.set(at, 1)
}

func (p *Pattern) readLifeComment(line string) {
	switch tag, rest := line[:min(2, len(line))], strings.TrimSpace(line[min(2, len(line)):]); tag {
	case "#N":
		p.Rule = "B3/S23"
	case "#R", "#r":
		p.Rule = rest
	case "#D", "#C":
		p.readLabelled(rest)
	case "#O":
		p.Author = rest
	}
}

var lifeLike = regexp.MustCompile(`^B(\d*)/S(\d*)$`)

func encodeLife105(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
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
	for chunk := range cells.Chunks() {
		writeBlocks(w, chunk)
	}
	return nil
}

// writeBlocks writes a grid as the chunks of a flat world, which are narrower than the format's 80 columns.
func writeBlocks(w *output, grid *space.Grid) {
	flat := space.NewCells(2)
	flat.Paste(grid)
	for chunk := range flat.Chunks() {
		block, corner := space.NewCells(2), chunk.Bounds().Min
		block.Paste(chunk)
		w.printf("#P %d %d\n", corner[0], corner[1])
		writePicture(w, block, corner, '*')
	}
}

func encodeLife106(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	w.printf("#Life 1.06\n")
	for at := range cells.All() {
		w.printf("%d %d\n", at[0], at[1])
	}
	return nil
}
