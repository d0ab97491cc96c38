package hunt

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/catalog"
	"github.com/voxlife/voxlife/patterns/census"
)

func TestOnlyShipsAndRareObjectsKeepFiles(t *testing.T) {
	l := must(Open(t.TempDir(), searchPlan(t, 20), Whole, testLimits))
	defer l.Close()
	entry := func(kind census.Kind, code string) census.Entry {
		return census.Entry{Object: census.Object{Kind: kind, Code: code, Period: 1, Displacement: make([]int64, 3)}}
	}
	l.Census.Soups = 20
	l.Census.Objects = []census.Entry{
		entry(census.Spaceship, "xq4_153"),
		entry(census.StillLife, "xs4_33"),
		entry(census.StillLife, "xs80_"+strings.Repeat("330", 20)+"33"), // too long for a file's name
	}
	// Each has a file of its own, and one of its soup. Once they are common, only the ship keeps those.
	for _, c := range []struct{ count, files int }{{1, 6}, {5, 2}} {
		for i := range l.Census.Objects {
			l.Census.Objects[i].Count = int64(c.count)
		}
		must(0, l.writeFindings(catalog.BuiltIn()))
		if files := must(filepath.Glob(filepath.Join(l.Dir(), objectsDir, "*"))); len(files) != c.files {
			t.Errorf("with %d of each, the files are %q", c.count, files)
		}
	}
}
