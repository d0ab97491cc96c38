//go:build linux && cgo && !nopanels && amd64

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestStressWindowOutgrowsItsMemory(t *testing.T) {
	stress(t)
	w := openWindow(t, "--rule B1/S1 --pattern glider --speed 0 --max-memory 2MiB")
	if saved := w.save("w.voxlife"); saved.Generation < 500 {
		t.Errorf("it stopped at generation %d", saved.Generation)
	}
}

// randomKeys has no / or ~, so whatever is typed into a dialog names a file in the folder that it shows.
var randomKeys = strings.Fields(`
	space Tab Return Escape Escape Delete Left Right Up Down Prior Next comma equal minus bracketleft bracketright
	0 1 2 3 9 a b c d e f g h i j k l m n o p q r s t v w x y z F1 shift+t shift+f shift+p shift+v
	ctrl+z ctrl+y ctrl+x ctrl+c ctrl+v ctrl+a ctrl+n ctrl+o ctrl+s
	ctrl+shift+r ctrl+m ctrl+d ctrl+k ctrl+shift+k ctrl+w ctrl+Left ctrl+Right`)

// randomInput returns an xdotool command for a key, a click or a drag.
func randomInput(random *rand.Rand) string {
	const corner = 260 // the side of the square that has Quit, and the dialog's way out of its folder
	x, y := random.IntN(1000), random.IntN(700)
	if x < corner && y < corner {
		x += corner
	}
	buttons := []int{1, 1, 1, 1, 2, 3, 4, 5}
	switch random.IntN(5) {
	case 0, 1:
		return "key --delay 8 " + randomKeys[random.IntN(len(randomKeys))]
	case 2, 3:
		return fmt.Sprintf("mousemove %d %d click --delay 8 %d", x, y, buttons[random.IntN(len(buttons))])
	}
	return fmt.Sprintf("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", x, y, x/2+300, y/2+corner)
}

func TestStressRandomInput(t *testing.T) {
	const inputsPerWorld, batch = 4000, 20
	for _, source := range []string{"nebula", "forest-fire", "sand", "orbium", "Drift.rule"} {
		t.Run(source, func(t *testing.T) {
			random := stress(t)
			writeFile(t, "Drift.rule", driftRule)
			w := openWindow(t, source+" --paused --max-memory 64MiB")
			for range inputsPerWorld / batch {
				var script strings.Builder
				for range batch {
					script.WriteString(randomInput(random) + "\n")
				}
				xdotool := exec.Command("xdotool", "-")
				xdotool.Stdin = strings.NewReader(script.String())
				must(0, xdotool.Run())
				if exec.Command("xdotool", "getwindowname", w.id).Run() != nil {
					t.Fatalf("the window is gone: %s", &w.complaints)
				}
				time.Sleep(120 * time.Millisecond)
			}
			if status := w.stop(os.Interrupt); status != 130 {
				t.Errorf("status %d: %s", status, &w.complaints)
			}
		})
	}
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+) kB`)

func (w *window) residentMiB() int {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", w.Process.Pid)))
	return must(strconv.Atoi(string(residentLine.FindSubmatch(status)[1]))) >> 10
}

// tour is a minute of what takes memory and should give it back: a new rule, its mutants, a pair of worlds,
// a photo, a census, and the other world. It ends on the rule that it began with.
var tour = strings.Fields("ctrl+shift+r ctrl+m Escape ctrl+k ctrl+w ctrl+Left shift+p shift+p c Escape Tab Tab")

// One window runs the default world untouched, while another is taken on a tour.
func TestStressTwentyMinutesOfTheWindow(t *testing.T) {
	stress(t)
	untouched := openWindow(t, "--paused")
	execute(t, "xdotool", "key", "space")
	toured := openWindow(t, "--paused --max-memory 256MiB") // xdotool now goes to this one's display
	execute(t, "xdotool", "key", "space")

	mebibytes := map[string][]int{}
	for range 20 {
		for _, key := range tour {
			execute(t, "xdotool", "key", key)
			time.Sleep(time.Minute / time.Duration(len(tour)))
		}
		mebibytes["untouched"] = append(mebibytes["untouched"], untouched.residentMiB())
		mebibytes["toured"] = append(mebibytes["toured"], toured.residentMiB())
	}
	for name, each := range mebibytes {
		t.Logf("%s, in resident MiB each minute: %v", name, each)
		if early, late := slices.Max(each[:5]), slices.Max(each[15:]); late > early*5/4 {
			t.Errorf("%s: memory grows from %d to %d MiB", name, early, late)
		}
	}
}
