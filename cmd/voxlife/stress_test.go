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
	"syscall"
	"testing"
	"time"
)

func stress(t *testing.T) *rand.Rand {
	if os.Getenv("VOXLIFE_STRESS") == "" {
		t.Skip("make stress runs this")
	}
	t.Chdir(t.TempDir())
	return rand.New(rand.NewPCG(1, 1))
}

func TestStressKills(t *testing.T) {
	random := stress(t)
	const search = "search --rule Life --soups 40000 -o "
	voxlife(t, "run "+boiling+" -o w.voxlife -o w.rle")
	for kill := range 200 {
		command, longest := []string{
			"run w.voxlife -n 1 -o w.voxlife -o w.rle", "run w.voxlife -n 1e9 --checkpoint 5ms -o w.voxlife", search + "killed",
		}[kill%3], 200
		if kill%30 == 2 { // long enough to reach a save of the ledger
			longest = 2500
		}
		p := start(t, command)
		time.Sleep(time.Duration(random.IntN(longest)) * time.Millisecond)
		p.stop(os.Kill)
		if summarize(t, "w.voxlife").Population == 0 || summarize(t, "w.rle").Population == 0 {
			t.Fatalf("kill %d of %q lost cells", kill, command)
		}
	}
	saved := summarize(t, "w.voxlife -o got.npy")
	voxlife(t, fmt.Sprint("run "+boiling+" -o want.npy -n ", saved.Generation))
	execute(t, "cmp", "got.npy", "want.npy")
	voxlife(t, search+"killed")
	voxlife(t, search+"whole")
	sameFolders(t, "killed", "whole")
}

func TestStressFullAndReadOnlyDisk(t *testing.T) {
	stress(t)
	must(0, os.Mkdir("disk", 0o700))
	if err := syscall.Mount("tmpfs", "disk", "tmpfs", 0, "size=64k"); err != nil {
		t.Skip("mounting needs root:", err)
	}
	defer func() { must(0, syscall.Unmount("disk", 0)) }()
	voxlife(t, "run glider -o disk/w.voxlife")
	for _, want := range []string{"no space left", "read-only"} {
		out, err := exec.Command("voxlife", strings.Fields("run "+boiling+" -o disk/w.voxlife")...).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) || summarize(t, "disk/w.voxlife").Population != 5 || len(must(os.ReadDir("disk"))) != 1 {
			t.Errorf("want %q and the old file alone; got %s", want, out)
		}
		must(0, syscall.Mount("", "disk", "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	}
}

func TestStressLimits(t *testing.T) {
	stress(t)
	for name, text := range map[string]string{
		"under.toml": "name = 'a'\n#" + strings.Repeat("-", 16<<20-99), "over.toml": "name = 'a'\n#" + strings.Repeat("-", 64<<20),
		"under.csv": "x,y\n0,1152921504606846976", "over.csv": "x,y\n0,9152921504606846976",
		"under.rle": "x = 1, y = 1\n4000000o!", "over.rle": "x = 1, y = 1\n4000000000000000o!",
		"wide.csv": "x,y\n0,0\n130000,13000", "wider.csv": "x,y\n0,0\n13000000,13000000",
	} {
		must(0, os.WriteFile(name, []byte(text), 0o600))
	}
	for _, c := range [][3]string{
		{"run %s", "under.toml", "over.toml"}, {"run %s -n 1", "under.csv", "over.csv"}, {"run %s -n 1", "under.rle", "over.rle"},
		{"convert %s a.cells.gz", "wide.csv", "wider.csv"},
		{"run --rule Life --size %s --soup 0.3 -n 1", "2x2x2x2x2x2", "2x2x2x2x2x2x2x2x2x2x2x2"},
		{"run glider --size %s -n 1", "2305843009213693951x9", "99999999999999999999999x9"},
		{"run --rule R%s,C2,S9-99,B99 --pattern glider -n 1", "500", "500000000"},
		{"run --rule R%s,C2,S9-99,B99 --pattern 4555-glider -n 1", "50", "5000"},
		{"run glider --rule B3/S23/C%s -n 1", "256", "99999999999"},
		{"run block -n %s", "9223372036854775807", "1e30"},
		{"run --rule B4/S4 --size %s --soup 0.3 -n 1 --max-memory 64MiB", "576x576x576", "99999x99999x99999"},
		{"run glider --threads %s -n 1", "4096", "99999999"},
		{"render glider --height 16 --width %s -o a.png", "32768", "99999999"},
		{"search --rule Life --soups 1 --max-generations 24 --soup-size %s", "512x512", "99999x99999"},
	} {
		voxlife(t, fmt.Sprintf(c[0], c[1]))
		began := time.Now()
		out, err := exec.Command("voxlife", strings.Fields(fmt.Sprintf(c[0], c[2]))...).CombinedOutput()
		if err == nil || strings.Count(string(out), "\n") > 2 {
			t.Errorf("%s with %s: %s", c[0], c[2], out)
		}
		t.Logf("refused in %v: %s", time.Since(began).Round(time.Millisecond), out)
	}
}

func TestStressWindowOutgrowsItsMemory(t *testing.T) {
	stress(t)
	w := openWindow(t, "--rule B1/S1 --pattern glider --speed 0 --max-memory 2MiB")
	if saved := w.save("w.voxlife"); saved.Generation < 500 {
		t.Errorf("it stopped at generation %d", saved.Generation)
	}
}

func TestStressRandomInput(t *testing.T) {
	random := stress(t)
	w := openWindow(t, "--paused --max-memory 64MiB")
	// There is no / or ~, so whatever is typed into a dialog names a file in the folder that it shows.
	keys := strings.Fields("space Tab Return Escape Escape Delete Left Right Up Down Prior Next comma equal minus bracketleft bracketright 0 1 2 3 9 " +
		"a b c d e f g h i j k l m n o p r s t v w x y z ctrl+z ctrl+y ctrl+x ctrl+c ctrl+v ctrl+a ctrl+n ctrl+o ctrl+s shift+t F1")
	for range 20_000 / 20 {
		var commands []string
		for range 20 {
			x, y := random.IntN(1000), random.IntN(700)
			if x < 260 && y < 260 { // Quit is there, and the dialog's way out of this folder
				x += 260
			}
			commands = append(commands, []string{
				"key " + keys[random.IntN(len(keys))], fmt.Sprint("mousemove ", x, y, " click ", []int{1, 1, 1, 1, 2, 3, 4, 5}[random.IntN(8)]),
				fmt.Sprint("mousemove ", x, y, " mousedown 1 mousemove ", x/2+300, y/2+260, " mouseup 1"),
			}[random.IntN(5)/2], "\n")
		}
		xdotool := exec.Command("xdotool", "-")
		xdotool.Stdin = strings.NewReader(strings.ReplaceAll(strings.ReplaceAll(strings.Join(commands, ""), "click ", "click --delay 8 "), "key ", "key --delay 8 "))
		if must(0, xdotool.Run()); exec.Command("xdotool", "getwindowname", w.id).Run() != nil {
			t.Fatalf("the window is gone: %s", &w.complaints)
		}
		time.Sleep(120 * time.Millisecond)
	}
	if status := w.stop(os.Interrupt); status != 130 {
		t.Errorf("status %d: %s", status, &w.complaints)
	}
}

func TestStressLongRun(t *testing.T) {
	stress(t)
	w := openWindow(t, "--paused")
	execute(t, "xdotool", "key", "space")
	var mebibytes []int
	for range 20 {
		time.Sleep(time.Minute)
		status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", w.Process.Pid)))
		mebibytes = append(mebibytes, must(strconv.Atoi(string(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindSubmatch(status)[1])))>>10)
	}
	if t.Log("resident MiB each minute:", mebibytes); slices.Max(mebibytes[15:]) > slices.Max(mebibytes[:5])*5/4 {
		t.Error("memory grows")
	}
}
