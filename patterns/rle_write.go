package patterns

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

func encodeRLE(w *output, p *Pattern, limit int64) error {
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	corner, size := cornerAndSize(cells)
	w.printf("#CXRLE Pos=%s", corner.Join(p.Dims, ","))
	if p.Generation != 0 {
		w.printf(" Gen=%d", p.Generation)
	}
	w.printf("\n")
	p.writeCredits(w, "#N ", "#O ", "#C ")
	var header []string
	for axis := range p.Dims {
		header = append(header, fmt.Sprintf("%c = %d", space.AxisNames[axis], size[axis]))
	}
	if p.Rule != "" {
		header = append(header, "rule = "+p.Rule)
	}
	w.printf("%s\n", strings.Join(header, ", "))
	writeRuns(w, cells, corner)
	if p.RuleText != "" {
		w.printf("%s\n", strings.TrimRight(p.RuleText, "\n"))
	}
	return nil
}

func cornerAndSize(cells *space.Cells) (corner, size space.Point) {
	bounds := cells.Bounds()
	if bounds.Empty() {
		return space.Point{}, space.Point{}
	}
	return bounds.Min, bounds.Size()
}

// stateTags returns the spelling of each state of a rule.
func stateTags(states int) []string {
	if states <= 2 {
		return []string{"b", "o"}
	}
	tags := []string{"."}
	for i := range rune(states - 1) {
		tag := string('A' + i%stateLetters)
		if i >= stateLetters {
			tag = string('p'+i/stateLetters-1) + tag
		}
		tags = append(tags, tag)
	}
	return tags
}

func writeRuns(w *output, cells *space.Cells, corner space.Point) {
	const lineLength = 70
	var line []byte
	token := func(count int64, tag string) {
		before := len(line)
		if count > 1 {
			line = strconv.AppendInt(line, count, 10)
		}
		if count > 0 {
			line = append(line, tag...)
		}
		if len(line) > lineLength {
			w.printf("%s\n", line[:before])
			line = append(line[:0], line[before:]...)
		}
	}
	tags := stateTags(w.states)
	at := corner
	for run := range cells.Runs() {
		for axis := cells.Dims() - 1; axis > 0; axis-- {
			if run.Start[axis] != at[axis] {
				token(run.Start[axis]-at[axis], axisMarks[axis-1:axis])
				copy(at[:axis], corner[:])
			}
		}
		token(run.Start[0]-at[0], tags[0])
		token(run.Length, tags[run.State])
		at = run.Start.Add(space.Point{run.Length})
	}
	token(1, "!")
	w.printf("%s\n", line)
}
