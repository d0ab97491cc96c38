//go:build linux && cgo

package main

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

// renderPeakMiB returns the peak resident size of a render. GNU time stands between, because a child's own figure
// starts from the size of the process that forked it.
func renderPeakMiB(t *testing.T, args string) int {
	t.Helper()
	execute(t, "time", strings.Fields("-f %M -o peak.txt voxlife render --antialias=false "+args)...)
	return must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile("peak.txt")))))) >> 10
}

func TestRenderKeepsToMaxMemory(t *testing.T) {
	needs(t, "time")
	t.Chdir(t.TempDir())
	const limitMiB, overheadMiB = 16, 100
	driverMiB := renderPeakMiB(t, "cube --width 64 --height 64 -o least.png")
	// Held whole, the frames would take 176 MiB, the still 191 MiB, and the faces 115 MiB.
	for _, args := range []string{
		"glider --frames 150 --width 640 --height 480 -o long.gif",
		"glider --width 10000 --height 5000 -o large.png",
		"--rule 4555 --size 288x288x288 --soup 0.3 --renderer faces --width 64 --height 64 -o dense.png",
	} {
		if peak := renderPeakMiB(t, "--max-memory 16MiB "+args); peak > driverMiB+limitMiB+overheadMiB {
			t.Errorf("%s peaks at %d MiB, and the least picture at %d", args, peak, driverMiB)
		}
	}
}
