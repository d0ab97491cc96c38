//go:build linux && cgo && !nopanels && amd64

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// stress skips a test unless `make stress` runs it, and gives it an empty folder and seeded random numbers.
func stress(t *testing.T) *rand.Rand {
	if os.Getenv("VOXLIFE_STRESS") == "" {
		t.Skip("make stress runs this")
	}
	t.Chdir(t.TempDir())
	return rand.New(rand.NewPCG(1, 1))
}

// driftRule is a rule file that moves every cell to the right.
const driftRule = `@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
var west={a}
a,b,c,d,west,west
`

// killAfter kills a command at a random moment within so long of its start.
func killAfter(t *testing.T, random *rand.Rand, longest time.Duration, command string) {
	p := start(t, command)
	time.Sleep(time.Duration(random.Int64N(int64(longest))))
	p.stop(os.Kill)
}

// With TestStressKillsOfHunts, these make 1,000 kills.
func TestStressKillsOfRuns(t *testing.T) {
	const killsPerFamily = 160
	for family, source := range map[string]string{
		"count":     boiling,
		"formula":   "forest-fire",
		"block":     "critters",
		"Lenia":     "orbium --size 64x64",
		"rule file": "--rule Drift.rule --size 64x64 --soup 0.5 --soup-states 1-2",
	} {
		t.Run(family, func(t *testing.T) {
			random := stress(t)
			writeFile(t, "Drift.rule", driftRule)
			voxlife(t, "run "+source+" -o w.voxlife -o w.csv")
			commands := []string{
				"run w.voxlife -n 1 -o w.voxlife -o w.csv --stats log.csv",
				"run w.voxlife -n 1e9 --checkpoint 5ms -o w.voxlife",
			}
			for kill := range killsPerFamily {
				command := commands[kill%len(commands)]
				killAfter(t, random, 150*time.Millisecond, command)
				cellList := summarize(t, "w.voxlife --pattern w.csv")
				if summarize(t, "w.voxlife").Population == 0 || cellList.Population == 0 {
					t.Fatalf("kill %d of %q lost cells", kill, command)
				}
			}
			saved := summarize(t, "w.voxlife -o got.npy")
			if saved.Generation < killsPerFamily {
				t.Errorf("the runs reached only generation %d, so few were killed as they saved", saved.Generation)
			}
			voxlife(t, fmt.Sprint("run "+source+" -o want.npy -n ", saved.Generation))
			execute(t, "cmp", "got.npy", "want.npy")
		})
	}
}

func TestStressKillsOfHunts(t *testing.T) {
	for _, hunt := range []struct {
		command string
		kills   int
	}{
		{"search --rule Life --soups 100000", 100},
		{"survey --bays 4-7 --soups 1500", 50},
		{"sweep ising --size 64x64 --over temperature=1:4:0.1 -n 10000", 50},
	} {
		t.Run(strings.Fields(hunt.command)[0], func(t *testing.T) {
			random := stress(t)
			for kill := range hunt.kills {
				longest := 200 * time.Millisecond
				if kill%8 == 0 {
					longest = 2500 * time.Millisecond // which can reach a save of the ledger
				}
				killAfter(t, random, longest, hunt.command+" -o killed")
			}
			voxlife(t, hunt.command+" -o killed")
			voxlife(t, hunt.command+" -o whole")
			sameFolders(t, "killed", "whole")
		})
	}
}

func TestStressFullAndReadOnlyDisk(t *testing.T) {
	stress(t)
	must(0, os.Mkdir("disk", 0o700))
	if err := syscall.Mount("tmpfs", "disk", "tmpfs", 0, "size=64k"); err != nil {
		t.Skip("mounting needs root:", err)
	}
	defer func() { must(0, syscall.Unmount("disk", 0)) }()
	voxlife(t, "run glider -o disk/w.voxlife")
	for _, cause := range []string{"no space left", "read-only"} {
		said, err := exec.Command("voxlife", strings.Fields("run "+boiling+" -o disk/w.voxlife")...).CombinedOutput()
		namesTheCause := err != nil && strings.Contains(string(said), cause)
		hasTheOldFileAlone := summarize(t, "disk/w.voxlife").Population == 5 && len(must(os.ReadDir("disk"))) == 1
		if !namesTheCause || !hasTheOldFileAlone {
			t.Errorf("want %q and the old file alone; got %s", cause, said)
		}
		must(0, syscall.Mount("", "disk", "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	}
}
