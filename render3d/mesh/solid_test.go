package mesh_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func sceneOfCells(style view.Style, cells ...space.Point) *view.Scene {
	source := space.NewCells(3)
	for i, cell := range cells {
		source.Set(cell, uint8(1+i%2))
	}
	scene := &view.Scene{Lens: view.Lens{View: view.Default(), Topology: space.Infinite(3)}, Bounds: source.Bounds()}
	scene.Style = style
	window := space.Window{Box: scene.Bounds, Axes: [3]int{0, 1, 2}, Shown: 3}
	scene.Frame, _ = new(world.Framer).FrameCells(source, window, world.FrameOptions{States: 3})
	return scene
}

func solidOf(t *testing.T, scene *view.Scene) *mesh.Solid {
	solid, err := mesh.NewSolid(scene, space.NoLimit)
	if err != nil {
		t.Fatal(err)
	}
	return solid
}

func trianglesInSTL(t *testing.T, scene *view.Scene) [][3]mgl64.Vec3 {
	var file bytes.Buffer
	if err := mesh.WriteSTL(&file, scene); err != nil {
		t.Fatal(err)
	}
	records := make([]struct {
		Vectors [4][3]float32
		_       uint16
	}, binary.LittleEndian.Uint32(file.Next(84)[80:]))
	if err := binary.Read(&file, binary.LittleEndian, records); err != nil || file.Len() > 0 {
		t.Fatalf("the count of triangles is wrong: %v", err)
	}
	triangles := make([][3]mgl64.Vec3, len(records))
	for i, record := range records {
		for j, v := range record.Vectors[1:] {
			triangles[i][j] = mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
		}
	}
	return triangles
}

// checkManifold welds by place, as a slicer does. Each edge must run once each way, and each vertex have one fan.
func checkManifold(t *testing.T, triangles [][3]mgl64.Vec3) {
	t.Helper()
	third, around := map[[2]mgl64.Vec3]mgl64.Vec3{}, map[mgl64.Vec3]int{}
	for _, v := range triangles {
		for i := range v {
			third[[2]mgl64.Vec3{v[i], v[(i+1)%3]}] = v[(i+2)%3]
			around[v[i]]++
		}
	}
	if len(third) != 3*len(triangles) {
		t.Fatalf("%d edges are shared by more than two triangles", 3*len(triangles)-len(third))
	}
	for edge := range third {
		vertex, neighbor := edge[0], edge[1]
		for turn := 1; turn <= around[vertex]; turn++ {
			next, isClosed := third[[2]mgl64.Vec3{vertex, neighbor}]
			if !isClosed || (next == edge[1]) != (turn == around[vertex]) {
				t.Fatalf("the triangles around %v are not one closed fan", vertex)
			}
			neighbor = next
		}
	}
}

func TestEveryCornerMakesAManifold(t *testing.T) {
	var cells []space.Point
	for corner := range int64(256) {
		for bit := range int64(8) {
			if corner>>bit&1 != 0 {
				cells = append(cells, space.Point{3*(corner%16) + bit&1, 3*(corner/16) + bit>>1&1, bit >> 2})
			}
		}
	}
	checkManifold(t, trianglesInSTL(t, sceneOfCells(view.Cubes, cells...)))
	checkManifold(t, trianglesInSTL(t, sceneOfCells(view.Smooth, cells...)))
}

func TestSoupsAndCrystalsMakeManifolds(t *testing.T) {
	crystal, _ := sceneOf("crystal", 20)
	checkManifold(t, trianglesInSTL(t, crystal))
	for _, density := range []float64{0.2, 0.5, 0.8} {
		var cells []space.Point
		soup := space.Soup{Box: space.BoxOfSize(space.Point{-6, -6, -6}, 12, 12, 12), Density: density}
		for chunk := range soup.Chunks() {
			for cell := range chunk.All() {
				cells = append(cells, cell)
			}
		}
		checkManifold(t, trianglesInSTL(t, sceneOfCells(view.Cubes, cells...)))
		checkManifold(t, trianglesInSTL(t, sceneOfCells(view.Smooth, cells...)))
	}
}

// hollowCube is five cells a side, around a sealed hollow of one.
func hollowCube() []space.Point {
	cells := slices.Collect(space.BoxOfSize(space.Point{-2, -2, -2}, 5, 5, 5).Points())
	return slices.DeleteFunc(cells, func(cell space.Point) bool { return cell == space.Point{} })
}

func TestSTLHasTheCellsVolumeAtItsPrintSize(t *testing.T) {
	scene := sceneOfCells(view.Cubes, hollowCube()...)
	checkSolid(t, trianglesInSTL(t, scene), 124)
	scene.PrintSize = 50
	checkSolid(t, trianglesInSTL(t, scene), 124_000)
}

func TestCellsThatShareAnEdgeAreOnePiece(t *testing.T) {
	for name, c := range map[string]struct {
		cells           []space.Point
		pieces, hollows int
	}{
		"none":   {nil, 0, 0},
		"edge":   {[]space.Point{{0, 0, 0}, {1, 1, 0}}, 1, 0},
		"corner": {[]space.Point{{0, 0, 0}, {1, 1, 1}}, 2, 0},
		"hollow": {append(hollowCube(), space.Point{9, 9, 9}), 2, 1},
	} {
		pieces, hollows := solidOf(t, sceneOfCells(view.Cubes, c.cells...)).Shells()
		if pieces != c.pieces || hollows != c.hollows {
			t.Errorf("%s: %d pieces and %d hollows", name, pieces, hollows)
		}
	}
}

func TestASmoothCellIsABall(t *testing.T) {
	for _, triangle := range trianglesInSTL(t, sceneOfCells(view.Smooth, space.Point{})) {
		if radius := triangle[0].Sub(mgl64.Vec3{0.5, 0.5, 0.5}).Len(); math.Abs(radius-0.355) > 0.02 {
			t.Fatalf("a vertex is %v from the center", radius)
		}
	}
}

func TestASolidThatWouldNotFitIsRefused(t *testing.T) {
	if _, err := mesh.NewSolid(sceneOfCells(view.Cubes, hollowCube()...), 1000); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

type gltf struct {
	Meshes []struct {
		Primitives []struct {
			Attributes map[string]int
			Indices    int
		}
	}
	Materials []struct {
		PbrMetallicRoughness struct{ BaseColorFactor [4]float64 }
		AlphaMode            string
	}
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset int }
	buffer      []byte
}

func glbOf(t *testing.T, scene *view.Scene) *gltf {
	var file bytes.Buffer
	if err := solidOf(t, scene).WriteGLB(&file); err != nil {
		t.Fatal(err)
	}
	data, parsed := file.Bytes(), new(gltf)
	total, textLength := binary.LittleEndian.Uint32(data[8:]), binary.LittleEndian.Uint32(data[12:])
	if err := json.Unmarshal(data[20:][:textLength], parsed); err != nil || int(total) != len(data) || total%4 != 0 {
		t.Fatalf("a file of %d bytes says that it has %d: %v", len(data), total, err)
	}
	parsed.buffer = data[20+textLength+8:]
	return parsed
}

func readAccessor[T uint32 | mgl32.Vec3](t *testing.T, file *gltf, number int) []T {
	accessor := file.Accessors[number]
	values := make([]T, accessor.Count)
	start := file.BufferViews[accessor.BufferView].ByteOffset
	if _, err := binary.Decode(file.buffer[start:], binary.LittleEndian, values); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestGLBHasWeldedVerticesAndAMaterialForEachState(t *testing.T) {
	scene := sceneOfCells(view.Cubes, space.Point{0, 0, 0}, space.Point{1, 0, 0})
	scene.Colors = []view.Color{0xff0000, 0x0000ff}
	scene.Opacity = []float64{1, 0.5}
	file := glbOf(t, scene)
	var triangles [][3]mgl64.Vec3
	for _, primitive := range file.Meshes[0].Primitives {
		positions := readAccessor[mgl32.Vec3](t, file, primitive.Attributes["POSITION"])
		if len(positions) != 12 {
			t.Fatalf("two cubes have %d vertices", len(positions))
		}
		for corners := range slices.Chunk(readAccessor[uint32](t, file, primitive.Indices), 3) {
			var triangle [3]mgl64.Vec3
			for i, corner := range corners {
				p := positions[corner]
				triangle[i] = mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
			}
			triangles = append(triangles, triangle)
		}
	}
	checkSolid(t, triangles, 2)
	if got, want := fmt.Sprint(file.Materials), "[{{[1 0 0 1]} OPAQUE} {{[0 0 1 0.5]} BLEND}]"; got != want {
		t.Errorf("the materials are %s, want %s", got, want)
	}
}

func TestGLBHasColorsByPlaceOnItsVertices(t *testing.T) {
	scene := sceneOfCells(view.Smooth, hollowCube()...)
	scene.Color = view.ByHeight
	scene.Palette = view.Palette{Own: []view.Color{0xffffff, 0}}
	file := glbOf(t, scene)
	attributes := file.Meshes[0].Primitives[0].Attributes
	colors := readAccessor[mgl32.Vec3](t, file, attributes["COLOR_0"])
	normals := readAccessor[mgl32.Vec3](t, file, attributes["NORMAL"])
	for i, position := range readAccessor[mgl32.Vec3](t, file, attributes["POSITION"]) {
		isWrongAtTop := position[1] > 4.8 && (colors[i][0] < 0.85 || normals[i][1] < 0.5)
		isWrongAtBottom := position[1] < 0.2 && (colors[i][0] > 0.05 || normals[i][1] > -0.5)
		if isWrongAtTop || isWrongAtBottom {
			t.Fatalf("the vertex %v has the color %v and the normal %v", position, colors[i], normals[i])
		}
	}
}
