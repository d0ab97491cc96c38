package mesh

import (
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/internal/coloring"
	"github.com/voxlife/voxlife/render3d/view"
)

// A finish is what the triangles of one material have in common.
type finish struct {
	// color is white where the vertices have the colors.
	color   view.Color
	opacity float64
	glows   bool
}

// WriteGLB writes the solid as binary glTF, one unit a cell, with y up.
//
// Colors that go by a cell's place are on the vertices. Any others are materials, so that they stay sharp
// though the vertices are shared. Only a smooth solid has normals: a reader shades flat where there are none.
func (s *Solid) WriteGLB(w io.Writer) error {
	var file glb
	file.Asset = gltfAsset{Version: "2.0", Generator: "Voxlife"}
	file.Scenes = []gltfScene{{}}
	if len(s.triangles) == 0 {
		return file.write(w)
	}
	paint := s.scene.Paint()
	attributes := map[string]int{"POSITION": s.addPositions(&file)}
	if s.isSmooth() {
		attributes["NORMAL"] = file.addVectors(s.vertexNormals())
	}
	if goesByPlace(&paint) {
		attributes["COLOR_0"] = file.addVectors(s.vertexColors(&paint))
	}
	var primitives []gltfPrimitive
	finishes, triangles := s.byFinish(&paint)
	for i, f := range finishes {
		file.Materials = append(file.Materials, s.material(f, &paint))
		primitives = append(primitives,
			gltfPrimitive{Attributes: attributes, Indices: file.addTriangles(triangles[f]), Material: i})
	}
	file.Meshes = []gltfMesh{{Primitives: primitives}}
	file.Nodes = []gltfNode{{Name: "Cells"}}
	file.Scenes[0].Nodes = []int{0}
	return file.write(w)
}

func goesByPlace(paint *view.Paint) bool {
	return coloring.Named(string(paint.Coloring)).Tint == coloring.NoTint
}

// addPositions states their bounds too, which must be those of the 32-bit floats that are written.
func (s *Solid) addPositions(file *glb) int {
	number := file.addVectors(s.vertices)
	accessor := &file.Accessors[number]
	low, high := s.bounds()
	for axis := range low {
		accessor.Min = append(accessor.Min, float64(float32(low[axis])))
		accessor.Max = append(accessor.Max, float64(float32(high[axis])))
	}
	return number
}

func (s *Solid) vertexNormals() []mgl64.Vec3 {
	normals := make([]mgl64.Vec3, len(s.vertices))
	for _, triangle := range s.triangles {
		normal := s.areaNormal(triangle)
		for _, vertex := range triangle {
			normals[vertex] = normals[vertex].Add(normal)
		}
	}
	for i, normal := range normals {
		normals[i] = mgl64.Vec3{0, 1, 0} // where the surface is so folded that its sides cancel
		if normal.Len() > 0 {
			normals[i] = normal.Normalize()
		}
	}
	return normals
}

func (s *Solid) vertexColors(paint *view.Paint) []mgl64.Vec3 {
	origin := s.scene.Relative(s.scene.Frame.Window.Unproject(s.origin))
	back := s.scene.Upright().Transpose()
	colors := make([]mgl64.Vec3, len(s.vertices))
	for i, vertex := range s.vertices {
		colors[i] = linear(paint.At(0, origin.Add(back.Mul3x1(vertex))))
	}
	return colors
}

// linear returns the light of a color in sRGB, which is how glTF gives colors.
func linear(rgb [3]float32) mgl64.Vec3 {
	var light mgl64.Vec3
	for i, part := range rgb {
		level := mgl64.Clamp(float64(part), 0, 1)
		light[i] = level / 12.92
		if level > 0.04045 {
			light[i] = min(math.Pow((level+0.055)/1.055, 2.4), 1)
		}
	}
	return light
}

// byFinish sorts the triangles. The finishes are in the order in which they are first met.
func (s *Solid) byFinish(paint *view.Paint) ([]finish, map[finish][][3]uint32) {
	var finishes []finish
	sorted := map[finish][][3]uint32{}
	left := s.triangles
	for _, face := range s.facets {
		f := finish{color: 0xffffff, opacity: s.scene.OpacityOf(face.state), glows: s.scene.Glow.Has(face.state)}
		if !goesByPlace(paint) {
			f.color = view.ColorOf(paint.At(face.tint, mgl64.Vec3{}))
		}
		if sorted[f] == nil {
			finishes = append(finishes, f)
		}
		sorted[f] = append(sorted[f], left[:face.triangles]...)
		left = left[face.triangles:]
	}
	return finishes, sorted
}

func (s *Solid) material(f finish, paint *view.Paint) gltfMaterial {
	const roughnessRange = 0.8 // from matte to the most gloss
	color := linear(f.color.RGB())
	material := gltfMaterial{
		Name:      "Cells " + f.color.String(),
		Surface:   gltfSurface{Color: color.Vec4(f.opacity), Roughness: 1 - roughnessRange*s.scene.Photo.Gloss},
		AlphaMode: "OPAQUE",
	}
	if f.opacity < 1 {
		material.AlphaMode = "BLEND"
	}
	switch {
	case f.glows && goesByPlace(paint): // glTF does not tint a glow by the vertices' colors
		material.Emissive = linear(paint.Palette.At(0.5))
	case f.glows:
		material.Emissive = color
	}
	return material
}
