//go:build linux && !race

package main

import (
	"bytes"
	"fmt"
	"os"
	"testing"
)

// A cell alone in its chunk takes a thousand bytes in memory and a dozen in a file, so these fill the limit quickly.
// The world takes nearly all of it, and the cells that are read, or copied for writing, more than half as much again.
func TestReadingAndWritingKeepWithinTheLimit(t *testing.T) {
	const side, limitMiB = 295, 128
	skipIfShort(t)
	t.Chdir(t.TempDir())
	cells := []byte("x,y,state\n")
	for i := range side * side {
		cells = fmt.Appendf(cells, "%d,%d,1\n", i%side*64+32, i/side*64+32)
	}
	must(0, os.WriteFile("in.csv", cells, 0o600))
	peak := peakMiB(t, fmt.Sprintf("run in.csv -o w.voxlife -o out.csv -o w.mc --max-memory %dMiB", limitMiB))
	if peak > limitMiB+overheadMiB {
		t.Errorf("it took %d MiB", peak)
	}
	if !bytes.Equal(must(os.ReadFile("out.csv")), cells) {
		t.Error("the cells changed")
	}
}
