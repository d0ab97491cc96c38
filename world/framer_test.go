package world_test

import (
	"errors"
	"maps"
	"testing"

	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func sameCells(a, b *space.Chunk) bool { return a.Cells.Equal(b.Cells) }

// windowOn returns a window that cuts a world short on each of some axes, and lies at 2 on the others.
func windowOn(dims, level int, axes ...int) space.Window {
	window := space.Window{Shown: len(axes), Level: level}
	copy(window.Axes[:], axes)
	for axis := range dims {
		window.Box.Min[axis] = 2
		window.Box.Max[axis] = 2
	}
	for _, axis := range axes {
		window.Box.Min[axis] = -33
		window.Box.Max[axis] = 17
	}
	return window
}

func TestAFrameOfCellsIsThatOfTheirWorld(t *testing.T) {
	for _, c := range []struct {
		topology space.Topology
		window   space.Window
	}{
		{torus(150, 90), windowOn(2, 0, 0, 1)},
		{torus(150, 90), windowOn(2, 2, 0, 1)},
		{torus(70, 40, 40), windowOn(3, 0, 0, 1, 2)},
		{torus(70, 40, 40), windowOn(3, 0, 0, 2)},
		{torus(70, 40, 40), windowOn(3, 0, 1, 2)},
		{torus(70, 40, 40), windowOn(3, 1, 0, 1, 2)},
		{torus(70, 9, 40, 5), windowOn(4, 0, 0, 2, 3)},
	} {
		w := soupWorld("B3,4/S2,3/C4", c.topology, 0.1)
		must(0, w.Step(t.Context(), 2))
		want := new(world.Framer).Frame(w, c.window)
		for _, cells := range []space.Source{w, cellsOf(w)} {
			got := must(new(world.Framer).FrameCells(cells, c.window, world.FrameOptions{States: 4}))
			same := got.States == want.States && maps.EqualFunc(got.Chunks, want.Chunks, sameCells)
			if !same || len(got.Chunks) < 2 {
				t.Errorf("the frame of a %T through %+v differs, with %d chunks", cells, c.window, len(got.Chunks))
			}
		}
	}
}

func TestFramesOfCellsShareWhatIsUnchanged(t *testing.T) {
	still, moving := space.Point{3, 3}, space.Point{100, 3}
	cells := space.NewCells(2)
	cells.Set(still, 1)
	cells.Set(moving, 1)
	window := space.Window{Box: space.Everywhere(), Axes: [3]int{0, 1}, Shown: 2}
	var framer world.Framer
	before := must(framer.FrameCells(cells, window, world.FrameOptions{}))
	cells.Set(moving, 0)
	cells.Set(moving.Add(space.Point{1}), 1)
	after := must(framer.FrameCells(cells, window, world.FrameOptions{}))
	isShared := func(p space.Point) bool {
		key := after.Lattice.Key(p)
		return before.Chunks[key] == after.Chunks[key]
	}
	if !isShared(still) || isShared(moving) {
		t.Errorf("the still chunk is shared: %v; the moving one: %v", isShared(still), isShared(moving))
	}
	if before.At(moving) != 1 || after.At(moving) != 0 {
		t.Errorf("the moving cell's place held %d, and holds %d", before.At(moving), after.At(moving))
	}
}

func TestAFrameOfCellsKeepsToItsLimit(t *testing.T) {
	soup := space.Soup{Box: space.BoxOfSize(space.Point{}, 256, 128, 128), Density: 0.5}
	for level, bytes := range map[int]int64{0: 512 << 10, 1: 5 * 512 << 10} {
		window := space.Window{Box: soup.Box, Axes: [3]int{0, 1, 2}, Shown: 3, Level: level}
		must(new(world.Framer).FrameCells(soup, window, world.FrameOptions{MaxMemory: bytes * 11 / 10}))
		_, err := new(world.Framer).FrameCells(soup, window, world.FrameOptions{MaxMemory: bytes * 9 / 10})
		if !errors.Is(err, space.ErrTooLarge) {
			t.Errorf("at level %d, too little memory gave %v", level, err)
		}
	}
}

// stripes returns a cube of side 2^level in which every second layer along x is full.
func stripes(level int) *space.Tree {
	const leafLevel = 3
	leaf := space.NewGrid(space.Cube(space.Point{}, 3, leafLevel))
	for p := range leaf.Box().Points() {
		leaf.Set(p, uint8(p[0]%2))
	}
	node := &space.Node{Level: leafLevel, Leaf: leaf}
	for node.Level < level {
		children := []*space.Node{node, node, node, node, node, node, node, node}
		node = &space.Node{Level: node.Level + 1, Children: children}
	}
	return &space.Tree{Dims: 3, Root: node}
}

func TestATreeIsFramedWithoutExpandingIt(t *testing.T) {
	const halfFull = 128
	tree := stripes(40)
	near := space.Box{}.Grow(3, 20)
	for _, c := range []struct {
		box   space.Box
		level int
		want  [2]uint8
	}{
		{near, 0, [2]uint8{0, 1}},
		{near, 1, [2]uint8{halfFull, halfFull}},
		{tree.Bounds(), 37, [2]uint8{halfFull, halfFull}},
	} {
		window := space.Window{Box: c.box, Axes: [3]int{0, 1, 2}, Shown: 3, Level: c.level}
		frame := must(new(world.Framer).FrameCells(tree, window, world.FrameOptions{}))
		got := [2]uint8{frame.At(space.Point{-2, 1, 1}), frame.At(space.Point{-1, 1, 1})}
		if outside := frame.At(space.Point{21}); got != c.want || outside != 0 {
			t.Errorf("at level %d the frame has %v, want %v, and %d outside its window", c.level, got, c.want, outside)
		}
	}
}

func TestFrameFitsCountsTheChunksThatHaveCells(t *testing.T) {
	w := infiniteWorld("Life", 2, world.Options{}, "ooo$ooo")
	must(0, w.Write(gridOf(space.Point{6400, 6400}, "ooo")))
	window := space.Window{Box: w.Bounds(), Axes: [3]int{0, 1}, Shown: 2}
	for _, cells := range []space.Source{w, cellsOf(w)} {
		if !world.FrameFits(cells, window, 2) || world.FrameFits(cells, window, 1) {
			t.Errorf("a %T does not need exactly two chunks", cells)
		}
	}
	tree := stripes(40)
	window = space.Window{Box: tree.Bounds(), Axes: [3]int{0, 1, 2}, Shown: 3}
	for level, want := range map[int]bool{0: false, 20: false, 37: true} {
		window.Level = level
		if got := world.FrameFits(tree, window, 100); got != want {
			t.Errorf("a huge tree fits at level %d: %v", level, got)
		}
	}
}

// A frame in sheets must show what one made chunk by chunk does, ages included, as worlds go from one to the other.
func TestABoilingVolumeIsFramedAsAnyOther(t *testing.T) {
	for _, rule := range []string{"B4/S4", "B2-6/S4-12/C5"} {
		w := soupWorld(rule, torus(200, 230, 250), 0.25)
		window := space.Window{Box: w.Topology().Box(), Axes: [3]int{0, 1, 2}, Shown: 3, Heat: true}
		window.Box.Max[1] -= 9
		window.Omit = space.Omission{Notch: space.BoxOfSize(space.Point{5, 5, 5}, 70, 40, 40), HasNotch: true}
		var withTrails, without world.Framer
		framesInSheets := 0
		for _, n := range []int64{1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 2, 1, 1} {
			must(0, w.Step(t.Context(), n))
			window.NoTrails = false
			want := withTrails.Frame(w, window)
			window.NoTrails = true
			got := without.Frame(w, window)
			for key, chunk := range want.Chunks {
				if !showsAgesOf(got.Chunks[key], chunk) {
					t.Fatalf("%s: at generation %d, the chunk %v differs", rule, w.Generation(), key)
				}
			}
			if len(got.Chunks) > len(want.Chunks) {
				t.Fatalf("%s: there are %d chunks, want %d", rule, len(got.Chunks), len(want.Chunks))
			}
			if words := got.Chunks[space.Point{-1, -1, -1}].Cells.Plane(0).Words; cap(words) > len(words) {
				framesInSheets++
			}
		}
		if framesInSheets == 0 {
			t.Errorf("%s: no frame was made in sheets", rule)
		}
	}
}

// showsAgesOf reports whether a chunk is another one without its trails.
func showsAgesOf(got, want *space.Chunk) bool {
	if got == nil {
		return want.Cells.Empty()
	}
	ages := want.Heat.Crop(want.Heat.Box())
	for digit := range ages.Planes() {
		for i, live := range want.Cells.Occupied().Words {
			ages.Plane(digit).Words[i] &= live
		}
	}
	return got.Cells.Equal(want.Cells) && got.Heat.Equal(ages)
}

// The blinker moves the west side of the cells back by one, just as the engine's version goes on by one.
func TestAFrameFollowsARegionThatMovesAsItChanges(t *testing.T) {
	cells := space.NewCells(2)
	cells.Paste(gridOf(space.Point{-31, -3}, "ooo"))
	cells.Paste(gridOf(space.Point{20, -20}, "oo$oo"))
	cells.Paste(gridOf(space.Point{20, 20}, "oo$oo"))
	for _, engine := range world.Engines() {
		setup := world.Setup{Topology: torus(101, 64), Rule: parse("B3/S23", 2), Cells: cells}
		setup.Options = world.Options{Engine: engine, Device: world.Card}
		w, err := world.New(setup)
		if err != nil {
			continue // it runs only infinite worlds
		}
		var framer world.Framer
		for range 6 {
			must(0, w.Step(t.Context(), 1))
			frame := framer.Frame(w, space.Window{Box: w.Topology().Box(), Axes: [3]int{0, 1}, Shown: 2})
			if isUpright := frame.At(space.Point{-30, -4}) == 1; isUpright != (w.Generation()%2 == 1) {
				t.Fatalf("%s: the frame of generation %d is stale", engine, w.Generation())
			}
		}
	}
}
