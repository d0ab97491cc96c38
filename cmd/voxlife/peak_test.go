//go:build linux

package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// overheadMiB is the fixed overhead that docs/commands.md states.
const overheadMiB = 100

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMiB follows the peak resident size of a command until it ends. The figure that waiting gives is no use,
// because it starts from the size of the test's own process.
func peakMiB(t *testing.T, args string) (peak int) {
	t.Helper()
	p := start(t, args)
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
