package cli

// This file writes the rows of --stats.

import (
	"cmp"
	"compress/gzip"
	"encoding/csv"
	"io"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// flushTime is how long a row may wait in the buffer, so that a reader of a pipe can follow a slow run.
const flushTime = 200 * time.Millisecond

// A statsTable is the CSV file of a log. Its writer keeps the first failure, and writes nothing after it.
type statsTable struct {
	file    *output.Pending
	rows    *csv.Writer
	zipped  *gzip.Writer // between the two, if the name ends in .gz
	flushed time.Time
}

func openStatsTable(path string, header []string) (*statsTable, error) {
	file, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	t := &statsTable{file: file}
	var destination io.Writer = file
	if output.Extension(path) == ".gz" {
		t.zipped = gzip.NewWriter(file)
		destination = t.zipped
	}
	t.rows = csv.NewWriter(destination)
	_ = t.rows.Write(header)
	return t, nil
}

func (t *statsTable) add(row []string) {
	_ = t.rows.Write(row)
	if time.Since(t.flushed) > flushTime {
		t.rows.Flush()
		t.flushed = time.Now()
	}
}

func (t *statsTable) finish() error {
	t.rows.Flush()
	err := t.rows.Error()
	if t.zipped != nil {
		err = cmp.Or(err, t.zipped.Close())
	}
	return t.file.Commit(err)
}
