package output

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// fadingSoup returns a world of several states, some generations on.
func fadingSoup(t *testing.T, size string) (*configs.Config, *world.World) {
	t.Helper()
	config, err := configs.Load("", configs.Overrides{Rule: "B2/S1/C5", Size: size, Soup: new(0.02)})
	check(t, err)
	w, err := config.NewWorld(world.Options{})
	check(t, err)
	check(t, w.Step(t.Context(), 3))
	return config, w
}

func wantSameFiles(t *testing.T, got, want string) {
	t.Helper()
	a, err := os.ReadFile(got)
	check(t, err)
	b, err := os.ReadFile(want)
	check(t, err)
	if !bytes.Equal(a, b) {
		t.Errorf("%s differs from %s", got, want)
	}
}

var sizes = []string{"5000", "150x70", "70x40x9", "9x9x9x9", "5x5x5x5x5", "5x5x3x3x3x3"}

func TestCellsSurviveTheTripThroughTheDisk(t *testing.T) {
	for _, size := range sizes {
		t.Chdir(t.TempDir())
		config, w := fadingSoup(t, size)
		_, err := World("want.rle", config, w)
		check(t, err)

		export := NewExport(config, w, true)
		check(t, export.spool("got.rle"))
		if export.world != nil {
			t.Error("the export still holds the world")
		}
		_, err = export.Write("got.rle")
		check(t, err)
		export.Close()
		wantSameFiles(t, "got.rle", "want.rle")
		if entries, _ := os.ReadDir("."); len(entries) != 2 {
			t.Errorf("%s: the folder holds %v", size, entries)
		}
	}
}

func TestAnExportWritesWhatWorldDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	config, w := fadingSoup(t, "70x40x9")
	names := []string{"a.rle", "a.stl", "a.voxlife", "a.vox", "a.obj", "a.npy", "a.toml", "a.csv.gz"}
	slices.SortStableFunc(names, func(a, b string) int { return Rank(a) - Rank(b) })
	export := NewExport(config, w, true)
	for _, name := range names {
		_, err := export.Write(name)
		check(t, err)
		_, err = World("want-"+name, config, w)
		check(t, err)
		wantSameFiles(t, name, "want-"+name)
	}
}

func TestACopyThatDoesNotFitIsRefusedInMidRun(t *testing.T) {
	t.Chdir(t.TempDir())
	config, w := fadingSoup(t, "70x40x9")
	export := NewExport(config, w, false)
	export.limit = w.Memory() - SpareBytes // no room at all
	for _, name := range []string{"a.rle", "a.stl"} {
		if _, err := export.Write(name); !errors.Is(err, space.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	_, err := export.Write("a.voxlife")
	check(t, err)
}

func TestAMeshIsThatOfTheFramersFrame(t *testing.T) {
	for _, size := range sizes[:3] {
		config, w := fadingSoup(t, size)
		scene := &view.Scene{Lens: view.Lens{View: config.View, Topology: space.Infinite(3)}, Bounds: w.Bounds()}
		scene.Layout = view.Natural
		scene.Frame = new(world.Framer).Frame(w, space.Window{Box: scene.Bounds, Axes: [3]int{0, 1, 2}, Shown: 3})
		for _, format := range meshFormats {
			var got, want bytes.Buffer
			check(t, format.write(&want, scene))
			check(t, writeMesh(&got, "a"+format.suffix, config, w, space.NoLimit))
			if !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Errorf("the %s of a world of %s differs", format.suffix, size)
			}
		}
	}
}

func TestASpoolTellsOfALostFile(t *testing.T) {
	_, w := fadingSoup(t, "150x70")
	spool, err := NewSpool(w, t.TempDir())
	check(t, err)
	defer spool.Close()
	if fmt.Sprint(spool.Population()) != w.Population().String() {
		t.Errorf("it has %d cells of %v", spool.Population(), w.Population())
	}
	check(t, spool.file.Truncate(200))
	_, err = space.Collect(spool, 2, space.NoLimit)
	check(t, err)
	if spool.Err() == nil {
		t.Error("a file cut short reads with no error")
	}
}
