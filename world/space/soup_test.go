package space_test

import (
	"hash/crc32"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/voxlife/voxlife/world/space"
)

// gridOf returns a soup as one grid, made of its chunks.
func gridOf(soup space.Soup) *space.Grid {
	grid := space.NewGrid(soup.Box)
	for chunk := range soup.Chunks() {
		grid.Paste(chunk)
	}
	return grid
}

func soupOf(density float64, style space.SoupStyle, size ...int64) space.Soup {
	return space.Soup{Box: space.BoxOfSize(space.Point{-7}, size...), Density: density, Seed: 5, SoupStyle: style}
}

// Configs and searches name soups by their keys, so these must never change.
func TestSoupsAreFrozen(t *testing.T) {
	for want, style := range map[uint32]space.SoupStyle{
		0xbcb22dbe: {},
		0xcfce8a05: {Symmetry: space.Rotate4},
		0x84c65195: {States: "\x01\x03\xc8"},
		0x872aab73: {Ball: true, Thickness: 9, Symmetry: space.Cubic, States: "\x02\x07"},
	} {
		sum := crc32.NewIEEE()
		for p, state := range gridOf(soupOf(0.3, style, 67, 67, 67)).All() {
			_, _ = sum.Write([]byte{byte(p[0]), byte(p[1]), byte(p[2]), state})
		}
		if sum.Sum32() != want {
			t.Errorf("%#v has the checksum %#x, not %#x", style, sum.Sum32(), want)
		}
	}
}

// inSolid is the definition of a shape, for a point measured from the corner of a box that is shrunk by margin.
func inSolid(p space.Point, size []int64, margin int64, ball bool) bool {
	sum := new(big.Rat)
	for axis, side := range size {
		if side == 1 {
			continue
		}
		if p[axis] < margin || p[axis] >= side-margin {
			return false
		}
		ratio := big.NewRat(2*p[axis]+1-side, side-2*margin)
		sum.Add(sum, ratio.Mul(ratio, ratio))
	}
	return !ball || sum.Cmp(big.NewRat(1, 1)) <= 0
}

func TestShapesMatchTheirDefinition(t *testing.T) {
	// In 5x5x3x3 and 2x2x2x2, among others, some centers lie exactly on the surface.
	sizes := [][]int64{
		{9}, {10, 10}, {1100, 9}, {7, 300}, {11, 8, 13}, {12, 1, 12}, {1, 9, 9}, {2, 2, 2, 2}, {5, 5, 3, 3},
		{6, 6, 6, 6}, {3, 4, 3, 4, 3, 4},
	}
	for _, size := range sizes {
		for _, style := range []space.SoupStyle{
			{Ball: true}, {Thickness: 1}, {Ball: true, Thickness: 2}, {Ball: true, Thickness: math.MaxInt64},
		} {
			soup := soupOf(1, style, size...)
			grid := gridOf(soup)
			for p := range soup.Box.Points() {
				within := p.Sub(soup.Box.Min)
				inHole := style.Thickness > 0 && inSolid(within, size, style.Thickness, style.Ball)
				if want := inSolid(within, size, 0, style.Ball) && !inHole; want != (grid.At(p) == 1) {
					t.Fatalf("%v, %+v: the cell at %v should be live: %v", size, style, within, want)
				}
			}
		}
	}
}

// A move takes a cell of a cube to another. last is the greatest coordinate.
type move func(x, y, z, last int64) (int64, int64, int64)

func flipX(x, y, z, last int64) (int64, int64, int64)   { return last - x, y, z }
func flipY(x, y, z, last int64) (int64, int64, int64)   { return x, last - y, z }
func flipZ(x, y, z, last int64) (int64, int64, int64)   { return x, y, last - z }
func half(x, y, z, last int64) (int64, int64, int64)    { return last - x, last - y, z }
func quarter(x, y, z, last int64) (int64, int64, int64) { return last - y, x, z }
func cycle(x, y, z, _ int64) (int64, int64, int64)      { return y, z, x }

// orbit returns every image of a cell.
func orbit(p space.Point, moves []move, last int64) []space.Point {
	images := []space.Point{p}
	for i := 0; i < len(images); i++ {
		for _, move := range moves {
			image := images[i]
			image[0], image[1], image[2] = move(image[0], image[1], image[2], last)
			if !slices.Contains(images, image) {
				images = append(images, image)
			}
		}
	}
	return images
}

func TestTheLeastCellOfAnOrbitDecidesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for symmetry, moves := range map[space.Symmetry][]move{
		space.Mirror1: {flipX}, space.Mirror2: {flipX, flipY}, space.Mirror3: {flipX, flipY, flipZ},
		space.Rotate2: {half}, space.Rotate4: {quarter},
		space.Square: {flipX, quarter}, space.Cubic: {flipX, quarter, cycle},
	} {
		for _, size := range [][]int64{{5, 5, 5, 3}, {6, 6, 6, 1}, {139, 139, 139, 1}} {
			soup := soupOf(0.6, space.SoupStyle{States: "\x01\x02\x09"}, size...)
			plain := soup
			soup.Symmetry = symmetry
			grid := gridOf(soup)
			for range 400 {
				var p space.Point
				for axis, side := range size {
					p[axis] = random.Int64N(side)
				}
				least := slices.MinFunc(orbit(p, moves, size[0]-1), func(a, b space.Point) int {
					return slices.Compare(a[:], b[:])
				}).Add(soup.Box.Min)
				want := space.NewGrid(space.Box{Min: least, Max: least})
				plain.Read(want)
				if got := grid.At(p.Add(soup.Box.Min)); got != want.At(least) {
					t.Fatalf("%v %v: the cell at %v is in state %d, not %d", symmetry, size, p, got, want.At(least))
				}
			}
		}
	}
}

func TestStatesAreDrawnEvenlyAndLeaveTheLiveCellsAlone(t *testing.T) {
	states := []uint8{1, 3, 4, 77, 255}
	plain := gridOf(soupOf(0.5, space.SoupStyle{}, 300, 300))
	grid := gridOf(soupOf(0.5, space.SoupStyle{States: string(states)}, 300, 300))
	if !slices.Equal(grid.Occupied().Words, plain.Occupied().Words) {
		t.Fatal("other cells are live")
	}
	// Every pair of states is as likely as any other, in cells at each of these distances.
	for _, step := range []space.Point{{1}, {2}, {4}, {64}, {0, 1}} {
		pairs := map[[2]uint8]float64{}
		total := 0.0
		for p, state := range grid.All() {
			if other := grid.At(p.Add(step)); other != 0 {
				pairs[[2]uint8{state, other}]++
				total++
			}
		}
		want := total / float64(len(states)*len(states))
		for pair, count := range pairs {
			if !slices.Contains(states, pair[0]) || math.Abs(count-want) > 5*math.Sqrt(want) {
				t.Errorf("%v apart, the states %v come %v times, not about %.0f", step, pair, count, want)
			}
		}
	}
}

func TestReadingASoupAgreesWithItsChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, style := range []space.SoupStyle{
		{}, {Ball: true, Thickness: 40}, {States: "\x02\x05"}, {Symmetry: space.Rotate2, Ball: true},
	} {
		soup := soupOf(0.4, style, 1100, 290)
		whole := gridOf(soup)
		for range 30 {
			corner := space.Point{random.Int64N(1200) - 100, random.Int64N(400) - 100}
			part := space.NewGrid(space.BoxOfSize(corner, 1+random.Int64N(200), 1+random.Int64N(200)))
			part.Set(corner, 9)
			soup.Read(part)
			if !part.Equal(whole.Crop(part.Box())) {
				t.Fatalf("%+v differs in %v", style, part.Box())
			}
		}
	}
}

func TestAVastRingHasFewRegionsAndAFairCost(t *testing.T) {
	ring := soupOf(1, space.SoupStyle{Ball: true, Thickness: 1}, 1<<20, 1<<20)
	const boxRegions = 1 << 22
	if regions := len(slices.Collect(ring.Regions())); regions > boxRegions/400 {
		t.Errorf("it has %d regions", regions)
	}
	tiles := space.NewLattice(space.Point{}, 64, 64)
	const crossed = 4 << 20 / 64 // by any convex curve that touches each side of the box
	cost := ring.Cost(func(box space.Box) float64 { return tiles.Keys(box).Volume() })
	if cost > crossed || cost < crossed/2 {
		t.Errorf("it costs %v tiles, and crosses %d", cost, crossed)
	}
}

func BenchmarkSoup(b *testing.B) {
	for name, style := range map[string]space.SoupStyle{
		"plain":  {},
		"ball":   {Ball: true},
		"states": {States: "\x01\x02\x03\x04\x05"},
		"cubic":  {Symmetry: space.Cubic},
	} {
		soup := soupOf(0.9, style, 256, 256, 256)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for range soup.Chunks() {
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/soup.Box.Volume(), "ns/cell")
		})
	}
}
