package mesh_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/mesh"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

func sceneOf(source string, generations int64) (*view.Scene, int64) {
	config, _ := configs.LoadEmbedded(source)
	w, _ := config.NewWorld(world.Options{})
	if err := w.Step(context.Background(), generations); err != nil {
		panic(err)
	}
	scene := &view.Scene{Lens: view.Lens{View: config.View, Topology: space.Infinite(3)}, Bounds: w.Bounds()}
	scene.Frame = new(world.Framer).Frame(w, space.Window{Box: w.Bounds(), Axes: [3]int{0, 1, 2}, Shown: 3})
	return scene, w.Population().Int64()
}

func ExampleWriteOBJ() {
	scene, _ := sceneOf("block", 0)
	var obj strings.Builder
	if mesh.WriteOBJ(&obj, scene) == nil {
		fmt.Println(strings.Count(obj.String(), "\nf "), "faces")
	}
	// Output: 16 faces
}

func TestAFaceHasRoomForEveryCellOfAChunk(t *testing.T) {
	if got, want := mesh.Face(math.MaxUint32).Cell(), space.ChunkLattice(3).Box(space.Point{}).Max; got != want {
		t.Errorf("the last cell of a face is %v, and that of a chunk %v", got, want)
	}
}

// checkSolid holds that every edge is run as often one way as the other, and that the volume is the population.
func checkSolid(t *testing.T, triangles [][3]mgl64.Vec3, population int64) {
	edges, volume := map[[2]mgl64.Vec3]int{}, 0.0
	for _, v := range triangles {
		volume += v[0].Dot(v[1].Cross(v[2])) / 6
		for i := range v {
			edges[[2]mgl64.Vec3{v[i], v[(i+1)%3]}]++
		}
	}
	for edge, n := range edges {
		if edges[[2]mgl64.Vec3{edge[1], edge[0]}] != n {
			t.Fatalf("there is a hole at %v", edge)
		}
	}
	if math.Abs(volume-float64(population)) > 0.01 {
		t.Errorf("the volume is %v, want %d", volume, population)
	}
}

func TestOBJIsClosedAndColored(t *testing.T) {
	scene, population := sceneOf("nebula", 15)
	var file strings.Builder
	if err := mesh.WriteOBJ(&file, scene); err != nil {
		t.Fatal(err)
	}
	var vertices []mgl64.Vec3
	var triangles [][3]mgl64.Vec3
	colors := map[mgl64.Vec3]bool{}
	for line := range strings.Lines(file.String()) {
		var v, color mgl64.Vec3
		var a, b, c, d int
		_, err := fmt.Sscanf(line, "v %g %g %g %g %g %g", &v[0], &v[1], &v[2], &color[0], &color[1], &color[2])
		if err == nil {
			vertices = append(vertices, v)
			colors[color] = true
		} else if _, err := fmt.Sscanf(line, "f %d %d %d %d", &a, &b, &c, &d); err == nil {
			triangles = append(triangles, [3]mgl64.Vec3{vertices[a-1], vertices[b-1], vertices[c-1]})
			triangles = append(triangles, [3]mgl64.Vec3{vertices[a-1], vertices[c-1], vertices[d-1]})
		}
	}
	checkSolid(t, triangles, population)
	if len(colors) < 3 {
		t.Errorf("there are %d colors", len(colors))
	}
}

func TestASketchColorsACellByItsCenter(t *testing.T) {
	scene := sceneOfCells(view.Cubes, space.Point{})
	scene.Width, scene.Height = 32, 32
	scene.Color = view.ByPosition // which is gray at the middle of the bounds
	scene.Fit(scene.Bounds)
	if got := mesh.Sketch(scene).RGBAAt(16, 16); got.R != got.G || got.G != got.B {
		t.Errorf("a lone cell is %v, want a gray", got)
	}
}
