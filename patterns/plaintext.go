package patterns

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var plaintextFormat = Format{
	Suffix:  ".cells",
	MinDims: 2, MaxDims: 2, MaxStates: 2,
	HasCredits: true,
	readers: []reader{
		{byOpening, startsWith("!"), decodePlaintext},
		{byRows, func(head *textHead) bool { return head.first[0] != '#' && isPicture(head) }, decodePlaintext},
	},
	encode: encodePlaintext,
}

var pictureRow = regexp.MustCompile(`^[.*Oo]+$`)

// isPicture reports whether a text has rows of dead and live cells, and besides them only comments.
func isPicture(head *textHead) bool {
	isOther := func(line string) bool { return !pictureRow.MatchString(line) }
	return len(head.body) > 0 && !slices.ContainsFunc(head.body, isOther)
}

// dblifeMoves matches a line such as "5k10h@!", with which dblife places its cursor before a picture.
var dblifeMoves = regexp.MustCompile(`^(\d*[hjkl]\s*)*@!?$`)

// decodePlaintext reads a .cells file, or one of dblife's pictures, which may give a count before a cell.
func decodePlaintext(t *text, limit int64) (*Pattern, error) {
	p, cells := new(Pattern), newCanvas(2, limit)
	var y int64
	for line, ok := t.next(); ok; line, ok = t.next() {
		if comment, is := strings.CutPrefix(line, "!"); is {
			p.readLabelled(comment)
			continue
		}
		if p.Size[0] == 0 && dblifeMoves.MatchString(line) {
			continue
		}
		width, err := cells.drawRow(space.Point{0, y}, line)
		if err != nil {
			return nil, t.at(err)
		}
		y++
		if width > 0 {
			p.Size = space.Point{max(p.Size[0], width), y}
		}
	}
	return p.unplaced(cells.Cells), nil
}

// drawRow reads one row of a picture, and returns its width.
func (c canvas) drawRow(start space.Point, row string) (width int64, err error) {
	var count int64
	for _, mark := range row {
		if width > space.MaxCoordinate || count > space.MaxCoordinate/10 {
			return 0, errOutOfRange
		}
		switch {
		case mark >= '1' && mark <= '9', mark == '0' && count > 0:
			count = 10*count + int64(mark-'0')
			continue
		case mark == 'O', mark == 'o', mark == '*':
			err = c.add(space.Run{Start: start.Add(space.Point{width}), Length: max(count, 1), State: 1})
		case mark != '.':
			err = fmt.Errorf("%q is not a cell; write . for a dead one and O or * for a live one", mark)
		}
		if err != nil {
			return 0, err
		}
		width += max(count, 1)
		count = 0
	}
	if count > 0 {
		return 0, fmt.Errorf("the count %d has no cell after it, such as . or O", count)
	}
	return width, nil
}

func encodePlaintext(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	box, err := denseBox(p, false)
	if err != nil {
		return err
	}
	if width := box.Size()[0]; width >= maxLine {
		return fmt.Errorf("the cells span %d columns, and a row is limited to %d MiB; use .rle", width, maxLine>>20)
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
