//go:build linux && cgo && !nopanels && amd64

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/voxlife/voxlife/configs"
)

// A window is the real program on a display of its own.
type window struct {
	*testing.T
	*process
	id string
}

// openWindow starts a display, and opens a window on it.
func openWindow(t *testing.T, args string) *window {
	startDisplay(t)
	return openWindowAtHome(t, t.TempDir(), args)
}

func startDisplay(t *testing.T) {
	needs(t, "Xvfb", "xdotool")
	// Without -noreset the server restarts each time xdotool leaves, and turns away a window that is just then opening.
	server := exec.Command("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1000x700x24", "-nolisten", "tcp")
	announcement := must(server.StdoutPipe())
	must(0, server.Start())
	t.Cleanup(func() { (&process{Cmd: server}).stop(os.Interrupt) })
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(must(bufio.NewReader(announcement).ReadString('\n'))))
}

// openWindowAtHome opens a window that keeps its state in a folder, on a display that has been started.
func openWindowAtHome(t *testing.T, home, args string) *window {
	program := start(t, "view --width 1000 --height 700 "+args, "XDG_CONFIG_HOME="+home, "HOME="+home)
	w := &window{T: t, process: program}
	waitFor(t, "the window", func() bool {
		id, _ := exec.Command("xdotool", "search", "--name", " - Voxlife").Output()
		w.id = strings.TrimSpace(string(id))
		return w.id != ""
	})
	w.do("windowfocus " + w.id)
	return w
}

// idle waits until the program has stopped using the processor,
// as a paused window does once it has dealt with all its input.
func (w *window) idle() {
	w.Helper()
	var history []string
	waitFor(w.T, "the window to rest", func() bool {
		time.Sleep(30 * time.Millisecond)
		stat := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", w.Process.Pid)))))
		history = append(history, stat[13]+stat[14])
		if w.runnable() {
			history = nil
		}
		return len(history) >= 6 && len(slices.Compact(slices.Clone(history[len(history)-6:]))) == 1
	})
}

// runnable reports whether a thread has work to do. On a busy machine it may use no time for a long while all the same.
func (w *window) runnable() bool {
	threads := must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", w.Process.Pid)))
	return slices.ContainsFunc(threads, func(path string) bool {
		stat, _ := os.ReadFile(path) // the thread may have ended
		return strings.Contains(string(stat), ") R ")
	})
}

// do runs xdotool commands, and waits for the window to rest after each.
func (w *window) do(commands ...string) {
	w.Helper()
	for _, command := range commands {
		execute(w.T, "xdotool", strings.Fields(command)...)
		w.idle()
	}
}

func (w *window) drag(x0, y0, x1, y1 int) {
	moveTo := func(x, y int) string { return fmt.Sprint("mousemove ", x, y) }
	w.do(moveTo(x0, y0), "mousedown 1", moveTo((x0+x1)/2, (y0+y1)/2), moveTo(x1, y1), "mouseup 1")
}

func (w *window) save(name string) *configs.Config {
	w.Helper()
	w.do("key ctrl+shift+s", "type "+name, "key Return")
	waitFor(w.T, name, exists(name))
	return must(configs.Load(name, configs.Overrides{}))
}

func TestWindowJourney(t *testing.T) {
	t.Chdir(t.TempDir())
	w := openWindow(t, "--rule B3/S23 --paused --json --center 0,0 --span 10 --speed 30")
	// The picture's middle is at (328, 349), and a cell is 29 pixels wide.
	w.do("key d", "mousemove 371 363 click 1", "mousemove 400 392 click 1")
	w.drag(342, 421, 400, 421)
	execute(t, "xdotool", "key", "space", "sleep", "1", "key", "space")
	flat := w.save("flat.voxlife")
	if name := voxlife(t, "identify flat.voxlife"); flat.Generation == 0 || !strings.Contains(name, "glider") {
		t.Fatalf("at generation %d the drawing is %s", flat.Generation, name)
	}

	w.do("key Tab", "key m")
	w.drag(300, 300, 400, 320)
	w.do("key z", "key bracketright", "key ctrl+n", "mousemove 850 49", "click 1")
	w.drag(715, 200, 328, 349)
	cube := w.save("cube.voxlife")
	slice, name := cube.View.Slices[2], voxlife(t, "identify cube.voxlife")
	if cube.View.Yaw < 60 || !slice.Cut || slice.At != 1 || !strings.Contains(name, "4555-glider") {
		t.Fatalf("yaw %v, slice %v, and it is %s", cube.View.Yaw, slice, name)
	}

	w.do("key Tab", "key n", "key ctrl+o", "type flat.voxlife", "key Return", "windowsize "+w.id+" 800 600")
	w.save("again.voxlife")
	if got, want := voxlife(t, "convert again.voxlife -"), voxlife(t, "convert flat.voxlife -"); got != want {
		t.Errorf("reopened, it is %s, not %s", got, want)
	}
	execute(t, "xdotool", "key", "ctrl+q")
	if err := w.Wait(); err != nil {
		t.Errorf("quitting: %v: %s", err, &w.complaints)
	}
	if !strings.Contains(w.printed.String(), `"population":5,"dimensions":2,`) {
		t.Errorf("on closing it printed %q", &w.printed)
	}
}

// click waits for a frame between the move and the press, but not for the window to rest, since its world may run.
func (w *window) click(x, y int) {
	execute(w.T, "xdotool", strings.Fields(fmt.Sprint("mousemove ", x, y, " sleep 0.2 click 1"))...)
}

func (w *window) title() string { return execute(w.T, "xdotool", "getwindowname", w.id) }

// clickUntil is for a control that appears when some work is done. Clicking its place before then does no harm.
func (w *window) clickUntil(x, y int, what string, isSo func() bool) {
	w.Helper()
	waitFor(w.T, what, func() bool {
		if !isSo() {
			w.click(x, y)
		}
		return isSo()
	})
}

func TestWindowFindsAndKeepsARuleByMouse(t *testing.T) {
	t.Chdir(t.TempDir())
	startDisplay(t)
	home := t.TempDir()
	w := openWindowAtHome(t, home, "cube --paused")
	first := w.title()
	w.click(330, 14) // Surprise me
	waitFor(t, "a surprise", func() bool { return w.title() != first })
	w.click(405, 14) // Mutate
	w.clickUntil(100, 160, "a mutant", func() bool { return strings.Contains(w.title(), "(") })
	w.click(690, 14) // Keep
	var kept []string
	waitFor(t, "the file", func() bool {
		kept = must(filepath.Glob(filepath.Join(home, "voxlife", "starred", "*.toml")))
		return len(kept) == 1
	})
	if config := must(configs.Load(kept[0], configs.Overrides{})); config.Topology.Dims() != 3 || !config.HasRecipe() {
		t.Errorf("it kept\n%s", config.TOML())
	}
}

func TestWindowComparesATorusWithWallsAtGenerationTenThousand(t *testing.T) {
	t.Chdir(t.TempDir())
	w := openWindow(t, "glider --paused")
	w.do("mousemove 470 14 click 1") // Compare
	w.click(520, 45)                 // a torus with walls
	w.click(750, 655)                // Go to generation
	execute(t, "xdotool", "sleep", "0.2", "type", "--delay", "50", "10,000")
	w.do("key Return")
	for x, population := range map[int]int64{160: 5, 490: 4} { // a glider that hits a wall becomes a block
		w.do(fmt.Sprint("mousemove ", x, " 300 click 1"))
		name := fmt.Sprint(x, ".voxlife")
		if saved := w.save(name); saved.Generation != 10_000 || summarize(t, name).Population != population {
			t.Errorf("%v has %d cells at %d", saved.Topology, summarize(t, name).Population, saved.Generation)
		}
	}
}

func TestWindowKeepsHurriedKeysToTheirOwnWorlds(t *testing.T) {
	t.Chdir(t.TempDir())
	w := openWindow(t, "glider --paused")
	// With no delay at all, both Tabs may have the same millisecond, and GLFW drops the second as a duplicate.
	w.do("key --delay 1 l Tab ctrl+a ctrl+x Tab")
	w.save("lifted.voxlife")
	w.do("key Tab")
	w.save("flat.voxlife")
	lifted, flat := summarize(t, "lifted.voxlife").Population, summarize(t, "flat.voxlife").Population
	if lifted != 10 || flat != 0 {
		t.Errorf("the lifted world has %d cells, and the one that was cut has %d", lifted, flat)
	}
}

func TestWindowFollowsItsConfig(t *testing.T) {
	t.Chdir(t.TempDir())
	voxlife(t, "new my.toml --from conway")
	w := openWindow(t, "my.toml --paused")
	w.do("key n", "key n")
	execute(t, "sed", "-i", `s/^birth = "3"/birth = "3,6"/; s/^name = .*/name = "Changed"/`, "my.toml")
	waitFor(t, "the new title", func() bool {
		return strings.HasPrefix(execute(t, "xdotool", "getwindowname", w.id), "Changed")
	})
	if saved := w.save("w.voxlife"); saved.RuleName() != "B36/S23" || saved.Generation != 2 {
		t.Errorf("the rule is %s at generation %d", saved.RuleName(), saved.Generation)
	}
}

func TestWindowLosesNoEditToASignal(t *testing.T) {
	t.Chdir(t.TempDir())
	startDisplay(t)
	home := t.TempDir()
	const emptyPlane = "--rule B3/S23 --paused --center 0,0 --span 10"
	w := openWindowAtHome(t, home, emptyPlane)
	cells := int64(0)
	for _, signals := range [][]os.Signal{{syscall.SIGHUP}, {syscall.SIGTERM, syscall.SIGHUP, syscall.SIGTERM}} {
		// The first cell is autosaved at once, and the second is too soon after it.
		x := 100 + 60*cells
		w.do("key d", fmt.Sprint("mousemove ", x, " 357 click 1"), fmt.Sprint("mousemove ", x, " 417 click 1"))
		cells += 2
		for _, signal := range signals {
			_ = w.Process.Signal(signal) // it may have ended
		}
		_ = w.Wait()
		w = openWindowAtHome(t, home, emptyPlane)
		w.do("key Return")
	}
	w.stop(os.Kill)
	w = openWindowAtHome(t, home, emptyPlane)
	w.do("key Return")
	w.save("w.voxlife")
	if got := summarize(t, "w.voxlife").Population; got != cells {
		t.Errorf("%d cells of %d were recovered", got, cells)
	}
}

func TestWindowShortcutsFollowTheKeyboardLayout(t *testing.T) {
	needs(t, "setxkbmap")
	// Keys are X11's codes for places on the keyboard: 50 is Shift, and 108 is AltGr.
	// Each list steps three times, steps back once, cuts across z, moves the slice on twice and back once,
	// and strikes keys whose places on a US keyboard, or labels without AltGr, are those of other shortcuts.
	for layout, keys := range map[string]string{
		"fr":                 "57 57 50+59 58 25 108+20 108+20 108+14 59 60 20 108+27",
		"us -variant dvorak": "46 46 26 25 61 21 21 20 52 24",
	} {
		t.Run(layout, func(t *testing.T) {
			t.Chdir(t.TempDir())
			startDisplay(t)
			execute(t, "setxkbmap", strings.Fields(layout)...)
			w := openWindowAtHome(t, t.TempDir(), "4555-glider --paused --size 16x16x16")
			w.do("key " + keys)
			saved := w.save("w.voxlife")
			if slice := saved.View.Slices[2]; saved.Generation != 2 || !slice.Cut || slice.At != 1 {
				t.Errorf("the generation is %d, and the slice is %+v", saved.Generation, slice)
			}
		})
	}
}
