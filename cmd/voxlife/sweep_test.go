package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestEachRunOfASweepIsTheRunThatItsFlagsMake(t *testing.T) {
	t.Chdir(t.TempDir())
	const parts = "[[seed]]\nsoup = 0.4\n[[seed]]\nsoup = 0.2\nsize = [9, 9]\nadvance = 3\nrandom = 5"
	writeFile(t, "parts.toml", parts)
	for i, c := range []struct{ source, over, flags string }{
		{"clouds", "soup=0.5,0.55 --over size=12,17", "--soup %s --size %[2]sx%[2]sx%[2]s"},
		{"forest-fire", "growth=0.01,0.2 --over size=20,31", "--set growth=%s --size %[2]sx%[2]s"},
		{"acorn --boundary dead", "size=8,11 --over states=2,3", "--size %[1]sx%[1]s --set states=%[2]s"},
		{"--rule Life --soup-size 6x6", "soup=0.3,0.6 --over size=6,11", "--soup %s --size %[2]sx%[2]s"},
		{"parts.toml", "states=2,3 --over size=20,33", "--set states=%s --size %[2]sx%[2]s"},
		{"445", "states=4,6 --over soup=0.1,0.2", "--set states=%s --soup %s"},
		{"--rule B3/S23 --soup 0.3", "size=9,40 --over states=2,3", "--size %[1]sx%[1]s --set states=%[2]s"},
	} {
		voxlife(t, fmt.Sprintf("sweep %s --over %s --seed 7 --seeds 2 -n 9 -o %d", c.source, c.over, i))
		table := must(os.ReadFile(fmt.Sprint(i, "/sweep.csv")))
		rows := must(csv.NewReader(strings.NewReader(string(table))).ReadAll())[1:]
		if len(rows) != 8 {
			t.Fatalf("%s has %d runs", c.source, len(rows))
		}
		for _, row := range rows {
			flags := fmt.Sprintf(c.flags, row[0], row[1]) + " -n 9 --seed " + row[2]
			if want := summarize(t, c.source+" "+flags).Population; row[3] != fmt.Sprint(want) {
				t.Errorf("%s %s has %d cells, and in a sweep %s", c.source, flags, want, row[3])
			}
		}
	}
}
