package view

// A Renderer is a way to draw a volume.
type Renderer string

// The renderers.
const (
	AutoRenderer Renderer = "auto"
	Faces        Renderer = "faces"
	Rays         Renderer = "rays"
)

// Renderers lists every [Renderer]. Package render3d has a technique for each but the first.
func Renderers() []Renderer {
	return []Renderer{
		AutoRenderer,
		Faces,
		Rays,
	}
}
