package cli

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"strings"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// flushTime is how long a row may wait in the buffer, so that a reader of a pipe can follow a slow run.
const flushTime = 200 * time.Millisecond

// A statsLog is the CSV file of --stats. A nil one logs nothing.
type statsLog struct {
	file    *output.Pending
	rows    *bufio.Writer
	zipped  *gzip.Writer // between the two, if the name ends in .gz
	flushed time.Time
	// generation is that of the last row.
	generation int64
	// err is the first failed write, after which nothing is logged.
	err error
}

// openStats starts a log with its header and the world's present generation.
func openStats(path string, w *world.World) (*statsLog, error) {
	file, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	header := "generation,population"
	for _, end := range []string{"min", "max"} {
		for _, axis := range space.AxisNames[:w.Topology().Dims()] {
			header += fmt.Sprintf(",%s_%c", end, axis)
		}
	}
	if rules.IsContinuous(w.Rule()) {
		header += ",mass"
	}
	log := &statsLog{file: file, rows: bufio.NewWriter(file), generation: w.Generation() - 1}
	if output.Extension(path) == ".gz" {
		log.zipped = gzip.NewWriter(file)
		log.rows.Reset(log.zipped)
	}
	_, log.err = fmt.Fprintln(log.rows, header)
	log.add(w)
	return log, nil
}

func (l *statsLog) isOpen() bool { return l != nil && l.err == nil }

// add logs the world's generation, unless it has been logged.
func (l *statsLog) add(w *world.World) {
	if !l.isOpen() || w.Generation() == l.generation {
		return
	}
	l.generation = w.Generation()
	dims := w.Topology().Dims()
	corners := strings.Repeat(",", 2*dims-1)
	if bounds := w.Bounds(); !bounds.Empty() {
		corners = bounds.Min.Join(dims, ",") + "," + bounds.Max.Join(dims, ",")
	}
	row := fmt.Sprintf("%d,%v,%s", l.generation, w.Population(), corners)
	if mass := stage.Mass(w); mass != nil {
		row += fmt.Sprintf(",%.3f", *mass)
	}
	_, l.err = fmt.Fprintln(l.rows, row)
	if l.err == nil && time.Since(l.flushed) > flushTime {
		l.err = l.rows.Flush()
		l.flushed = time.Now()
	}
}

// finish puts the file in place, or says why it could not be written.
func (l *statsLog) finish() error {
	if l == nil {
		return nil
	}
	err := l.rows.Flush() // it repeats any earlier error
	if err == nil && l.zipped != nil {
		err = l.zipped.Close()
	}
	return l.file.Commit(err)
}
