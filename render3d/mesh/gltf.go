package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// These are as much of glTF 2.0 as one colored mesh needs.
type (
	gltfDocument struct {
		Asset       gltfAsset        `json:"asset"`
		Scene       int              `json:"scene"`
		Scenes      []gltfScene      `json:"scenes"`
		Nodes       []gltfNode       `json:"nodes,omitempty"`
		Meshes      []gltfMesh       `json:"meshes,omitempty"`
		Materials   []gltfMaterial   `json:"materials,omitempty"`
		Accessors   []gltfAccessor   `json:"accessors,omitempty"`
		BufferViews []gltfBufferView `json:"bufferViews,omitempty"`
		Buffers     []gltfBuffer     `json:"buffers,omitempty"`
	}
	gltfAsset struct {
		Version   string `json:"version"`
		Generator string `json:"generator"`
	}
	gltfScene struct {
		Nodes []int `json:"nodes,omitempty"`
	}
	gltfNode struct {
		Name string `json:"name"`
		Mesh int    `json:"mesh"`
	}
	gltfMesh struct {
		Primitives []gltfPrimitive `json:"primitives"`
	}
	gltfPrimitive struct {
		Attributes map[string]int `json:"attributes"`
		Indices    int            `json:"indices"`
		Material   int            `json:"material"`
	}
	gltfMaterial struct {
		Name      string      `json:"name"`
		Surface   gltfSurface `json:"pbrMetallicRoughness"`
		Emissive  [3]float64  `json:"emissiveFactor"`
		AlphaMode string      `json:"alphaMode"`
	}
	gltfSurface struct {
		Color     [4]float64 `json:"baseColorFactor"`
		Metallic  float64    `json:"metallicFactor"`
		Roughness float64    `json:"roughnessFactor"`
	}
	gltfAccessor struct {
		BufferView    int       `json:"bufferView"`
		ComponentType int       `json:"componentType"`
		Count         int       `json:"count"`
		Type          string    `json:"type"`
		Min           []float64 `json:"min,omitempty"`
		Max           []float64 `json:"max,omitempty"`
	}
	gltfBufferView struct {
		Buffer     int `json:"buffer"`
		ByteOffset int `json:"byteOffset"`
		ByteLength int `json:"byteLength"`
		Target     int `json:"target"`
	}
	gltfBuffer struct {
		ByteLength int `json:"byteLength"`
	}
)

// glTF takes these numbers from OpenGL.
const (
	gltfUnsignedInt  = 5125
	gltfFloat        = 5126
	gltfVertexBuffer = 34962
	gltfIndexBuffer  = 34963
)

// A glb is a document and the one buffer that its accessors read.
type glb struct {
	gltfDocument
	buffer []byte
}

// addAccessor adds one that reads the buffer from start to its end, and returns its number.
func (g *glb) addAccessor(accessor gltfAccessor, start, target int) int {
	accessor.BufferView = len(g.BufferViews)
	g.BufferViews = append(g.BufferViews,
		gltfBufferView{ByteOffset: start, ByteLength: len(g.buffer) - start, Target: target})
	g.Accessors = append(g.Accessors, accessor)
	g.Buffers = []gltfBuffer{{ByteLength: len(g.buffer)}}
	return len(g.Accessors) - 1
}

func (g *glb) addVectors(vectors []mgl64.Vec3) int {
	start := len(g.buffer)
	for _, vector := range vectors {
		g.buffer = appendVector(g.buffer, vector)
	}
	accessor := gltfAccessor{ComponentType: gltfFloat, Count: len(vectors), Type: "VEC3"}
	return g.addAccessor(accessor, start, gltfVertexBuffer)
}

func (g *glb) addTriangles(triangles [][3]uint32) int {
	start := len(g.buffer)
	for _, triangle := range triangles {
		for _, vertex := range triangle {
			g.buffer = binary.LittleEndian.AppendUint32(g.buffer, vertex)
		}
	}
	accessor := gltfAccessor{ComponentType: gltfUnsignedInt, Count: 3 * len(triangles), Type: "SCALAR"}
	return g.addAccessor(accessor, start, gltfIndexBuffer)
}

// write writes a header, and then the document and the buffer, each as a chunk whose length is a multiple of 4.
func (g *glb) write(w io.Writer) error {
	const version, headerBytes, chunkHeaderBytes = 2, 12, 8
	document, err := json.Marshal(g.gltfDocument)
	if err != nil {
		return err
	}
	for len(document)%4 != 0 {
		document = append(document, ' ')
	}
	total := int64(headerBytes + chunkHeaderBytes + len(document))
	if len(g.buffer) > 0 {
		total += int64(chunkHeaderBytes + len(g.buffer))
	}
	if total > math.MaxUint32 {
		return errors.New("the mesh passes this format's limit of 4 GiB")
	}
	head := binary.LittleEndian.AppendUint32([]byte("glTF"), version)
	head = binary.LittleEndian.AppendUint32(head, uint32(total))
	head = appendChunkHeader(head, len(document), "JSON")
	head = append(head, document...)
	if len(g.buffer) > 0 {
		head = appendChunkHeader(head, len(g.buffer), "BIN\x00")
	}
	_, err = io.Copy(w, io.MultiReader(bytes.NewReader(head), bytes.NewReader(g.buffer)))
	return err
}

func appendChunkHeader(data []byte, length int, kind string) []byte {
	return append(binary.LittleEndian.AppendUint32(data, uint32(length)), kind...)
}
