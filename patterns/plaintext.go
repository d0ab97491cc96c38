package patterns

import (
	"fmt"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

func decodePlaintext(t *text, limit int64) (*Pattern, error) {
	p, cells := new(Pattern), newCanvas(2, limit)
	var at space.Point
	for line, ok := t.next(); ok; line, ok = t.next() {
		if comment, is := strings.CutPrefix(line, "!"); is {
			p.readLabelled(comment)
			continue
		}
		if err := cells.drawRow(at, line); err != nil {
			return nil, t.at(err)
		}
		if at[1]++; line != "" {
			p.Size = space.Point{max(p.Size[0], int64(len(line))), at[1]}
		}
	}
	return p.unplaced(cells.Cells), nil
}

// drawRow reads one row of a picture.
func (c canvas) drawRow(at space.Point, row string) error {
	for _, mark := range row {
		switch mark {
		case 'O', 'o', '*':
			if err := c.set(at, 1); err != nil {
				return err
			}
		case '.':
		default:
			return fmt.Errorf("%q is not a cell; write . for a dead one and O or * for a live one", mark)
		}
		at[0]++
	}
	return nil
}

func encodePlaintext(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, 2, limit)
	if err != nil {
		return err
	}
	box, err := denseBox(p, false)
	if err != nil {
		return err
	}
	if p.Name == "" && p.Author == "" && len(p.Comments) == 0 {
		w.printf("!\n")
	}
	p.writeCredits(w, "!Name: ", "!Author: ", "!")
	writePicture(w, cells, box.Min, 'O')
	return nil
}

// writePicture draws the cells from corner. A dead row is a dot, since some formats skip empty lines.
func writePicture(w *output, cells *space.Cells, corner space.Point, live byte) {
	at := corner
	endRow := func() {
		if at[0] == corner[0] {
			w.printf(".")
		}
		w.printf("\n")
		at[0], at[1] = corner[0], at[1]+1
	}
	for run := range cells.Runs() {
		for at[1] < run.Start[1] {
			endRow()
		}
		w.repeat('.', run.Start[0]-at[0])
		w.repeat(live, run.Length)
		at[0] = run.Start[0] + run.Length
	}
	endRow()
}
