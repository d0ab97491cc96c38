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
			_, err := format.write(&want, scene, space.NoLimit)
			check(t, err)
			_, err = writeWorldMesh(&got, "a"+format.suffix, config, w, space.NoLimit)
			check(t, err)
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

func loadWorld(t *testing.T, source string) (*configs.Config, *world.World) {
	t.Helper()
	config, err := configs.Load(source, configs.Overrides{})
	check(t, err)
	w, err := config.NewWorld(world.Options{})
	check(t, err)
	return config, w
}

// scatteredCells returns a world that takes more than SpareBytes, with few enough cells to be written quickly.
func scatteredCells(t *testing.T) (*configs.Config, *world.World) {
	t.Helper()
	if testing.Short() {
		t.Skip("so large a world is slow under the race detector")
	}
	config, _ := loadWorld(t, "glider")
	const side, spacing = 170, 300
	cells := space.NewCells(2)
	for at := range space.BoxOfSize(space.Point{}, side, side).Points() {
		cells.Set(space.Point{spacing * at[0], spacing * at[1]}, 1)
	}
	config.Cells = cells
	w, err := config.NewWorld(world.Options{Engine: "bits"})
	check(t, err)
	if w.Memory() <= SpareBytes {
		t.Fatalf("the world takes only %d bytes", w.Memory())
	}
	return config, w
}

func TestALastExportWithNoRoomGoesThroughTheDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	config, w := scatteredCells(t)
	_, err := World("want.csv", config, w)
	check(t, err)
	export := NewExport(config, w, true)
	defer export.Close()
	export.limit = w.Memory() - SpareBytes // no room beside the world
	_, err = export.Write("got.csv")
	check(t, err)
	if export.world != nil {
		t.Error("the export still holds the world")
	}
	wantSameFiles(t, "got.csv", "want.csv")
}

func TestAFormatThatStoresATreeIsGivenNoCopy(t *testing.T) {
	t.Chdir(t.TempDir())
	config, w := scatteredCells(t)
	for limit, wantSpool := range map[int64]bool{space.NoLimit: false, w.Memory(): true} {
		export := NewExport(config, w, true)
		export.limit = limit
		cells, err := export.cellsFor("a.MC.gz")
		check(t, err)
		if _, isSpool := cells.(*Spool); isSpool != wantSpool || export.copied != nil {
			t.Errorf("within %d bytes, the cells are a %T", limit, cells)
		}
		export.Close()
	}
}

func TestATreeIsExportedWithoutBeingExpanded(t *testing.T) {
	t.Chdir(t.TempDir())
	config, _ := loadWorld(t, "gosper-gun")
	w, err := config.NewWorld(world.Options{Engine: "hashlife", MaxMemory: 64 << 20})
	check(t, err)
	check(t, w.Step(t.Context(), 1<<40))
	export := NewExport(config, w, true)
	defer export.Close()
	if _, err := export.Write("a.stl"); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("a mesh gives %v", err)
	}
	for _, name := range []string{"a.voxlife", "a.mc"} {
		_, err := export.Write(name)
		check(t, err)
		_, read := loadWorld(t, name)
		if read.Generation() != w.Generation() || read.Population().Cmp(w.Population()) != 0 {
			t.Errorf("%s has %v cells at generation %d", name, read.Population(), read.Generation())
		}
	}
	if _, err := export.Write("a.rle"); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("RLE gives %v", err)
	}
}
