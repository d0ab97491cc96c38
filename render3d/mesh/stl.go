package mesh

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world/space"
)

// WriteSTL writes a scene's volume as [Solid.WriteSTL] does, with no limit on memory.
func WriteSTL(w io.Writer, scene *view.Scene) error {
	solid, err := NewSolid(scene, space.NoLimit)
	if err != nil {
		return err
	}
	return solid.WriteSTL(w)
}

// zUp turns y up into z up.
var zUp = mgl64.Mat3{1, 0, 0, 0, 0, 1, 0, -1, 0}

// CellMillimeters returns the width of a cell in an STL: 1, or what gives the longest side the view's print size.
func (s *Solid) CellMillimeters() float64 {
	if s.scene.PrintSize == 0 || len(s.vertices) == 0 {
		return 1
	}
	low, high := s.bounds()
	size := high.Sub(low)
	return s.scene.PrintSize / slices.Max(size[:])
}

// Millimeters returns the width, the depth and the height of the solid in an STL.
func (s *Solid) Millimeters() [3]float64 {
	low, high := s.bounds()
	size := high.Sub(low).Mul(s.CellMillimeters())
	return [3]float64{size[0], size[2], size[1]}
}

// WriteSTL writes the solid as binary STL for printing: in millimeters, with z up.
func (s *Solid) WriteSTL(w io.Writer) error {
	const headerBytes = 80
	scale := s.CellMillimeters()
	out := bufio.NewWriter(w)
	record := fmt.Appendf(nil, "%-*s", headerBytes, fmt.Sprintf("Voxlife: one cell is %.4g mm", scale))
	_, _ = out.Write(binary.LittleEndian.AppendUint32(record, uint32(len(s.triangles)))) // Flush reports any error
	for _, triangle := range s.triangles {
		record = appendVector(record[:0], zUp.Mul3x1(s.areaNormal(triangle).Normalize()))
		for _, vertex := range triangle {
			record = appendVector(record, zUp.Mul3x1(s.vertices[vertex]).Mul(scale))
		}
		_, _ = out.Write(append(record, 0, 0))
	}
	return out.Flush()
}

// appendVector appends three 32-bit floats. Adding 0 turns -0 into 0, so that equal vertices have equal bytes.
func appendVector(data []byte, v mgl64.Vec3) []byte {
	for _, coordinate := range v {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(coordinate)+0))
	}
	return data
}
