//go:build linux && cgo

package main

import (
	"testing"
)

func TestRenderKeepsToMaxMemory(t *testing.T) {
	skipIfShort(t)
	t.Chdir(t.TempDir())
	const limitMiB = 16
	const render = "render --antialias=false "
	driverMiB := peakMiB(t, render+"cube --frames 20 --width 64 --height 64 -o least-%d.png")
	// Held whole, the frames would take 176 MiB, the still 191 MiB, and the faces 115 MiB.
	for _, args := range []string{
		"glider --frames 150 --width 640 --height 480 -o long.gif",
		"glider --width 10000 --height 5000 -o large.png",
		"--rule 4555 --size 288x288x288 --soup 0.3 --renderer faces --width 64 --height 64 -o dense.png",
	} {
		if peak := peakMiB(t, render+"--max-memory 16MiB "+args); peak > driverMiB+limitMiB+overheadMiB {
			t.Errorf("%s peaks at %d MiB, and the least picture at %d", args, peak, driverMiB)
		}
	}
}
