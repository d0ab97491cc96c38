//go:build linux && cgo

package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"
)

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// renderPeakMiB follows the peak resident size of a render until it ends. The figure that waiting gives is no use,
// because it starts from the size of the test's own process.
func renderPeakMiB(t *testing.T, args string) (peak int) {
	t.Helper()
	p := start(t, "render --antialias=false "+args)
	for {
		mark := highWaterMark.FindSubmatch(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))))
		if mark == nil {
			break
		}
		peak = must(strconv.Atoi(string(mark[1]))) >> 10
		time.Sleep(2 * time.Millisecond)
	}
	if err := p.Wait(); err != nil {
		t.Fatalf("%s: %v: %s", args, err, &p.complaints)
	}
	t.Logf("%s: %d MiB", args, peak)
	return peak
}

func TestRenderKeepsToMaxMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	const limitMiB, overheadMiB = 16, 100
	driverMiB := renderPeakMiB(t, "cube --frames 20 --width 64 --height 64 -o least-%d.png")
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
