package patterns

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// A voxScene is a MagicaVoxel file's models and the graph that places them.
type voxScene struct {
	models []voxModel
	nodes  map[int32]voxNode
	// placed collects each model with its transform.
	placed []voxPlacement
	visits int
}

type voxModel struct {
	size   [3]int64
	voxels []byte // x, y, z and color
}

type voxNode struct {
	transform voxTransform
	children  []int32
	model     int32 // or -1
}

// A voxTransform turns by a signed permutation, and then moves.
type voxTransform struct {
	column      [3]int
	sign, shift [3]int64
}

type voxPlacement struct {
	model *voxModel
	voxTransform
}

var voxIdentity = voxTransform{column: [3]int{0, 1, 2}, sign: [3]int64{1, 1, 1}}

// after returns the transform that applies inner and then t.
func (t voxTransform) after(inner voxTransform) voxTransform {
	joined := t
	for row, column := range t.column {
		joined.column[row], joined.sign[row] = inner.column[column], t.sign[row]*inner.sign[column]
		joined.shift[row] += t.sign[row] * inner.shift[column]
	}
	return joined
}

// locate returns where a voxel of the model lies, on our axes. A transform places the model's center.
func (p voxPlacement) locate(voxel [3]int64) space.Point {
	var at [3]int64
	for row, column := range p.column {
		at[row] = p.shift[row] + p.sign[row]*(2*(voxel[column]-p.model.size[column]/2)+1)>>1
	}
	return space.Point{at[0], -at[2], at[1]}
}

func decodeVox(r io.Reader, limit int64) (*Pattern, error) {
	scene := voxScene{nodes: map[int32]voxNode{}}
	if err := scene.read(r, limit); err != nil {
		return nil, err
	}
	if len(scene.models) == 0 {
		return nil, errors.New("the file has no model")
	}
	if len(scene.nodes) == 0 { // any further models are frames of an animation
		scene.placed = []voxPlacement{{&scene.models[0], voxIdentity}}
	} else if err := scene.place(0, voxIdentity, 0); err != nil {
		return nil, err
	}
	box, voxels := space.NoBox(), 0.0
	for _, p := range scene.placed {
		for _, corner := range [][3]int64{{}, {p.model.size[0] - 1, p.model.size[1] - 1, p.model.size[2] - 1}} {
			box = box.Union(space.Box{Min: p.locate(corner), Max: p.locate(corner)})
		}
		voxels += float64(len(p.model.voxels) / 4)
	}
	if err := space.CheckMemory("the scene", voxels, limit); err != nil {
		return nil, err
	}
	cells := newCanvas(3, limit)
	for _, p := range scene.placed {
		for v := p.model.voxels; len(v) >= 4; v = v[4:] {
			if err := cells.set(p.locate([3]int64{int64(v[0]), int64(v[1]), int64(v[2])}).Sub(box.Min), max(v[3], 1)); err != nil {
				return nil, err
			}
		}
	}
	return (&Pattern{Colored: true, Size: box.Size()}).unplaced(cells.Cells), nil
}

func (s *voxScene) read(r io.Reader, limit int64) error {
	var head [20]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || string(head[8:12]) != "MAIN" {
		return fmt.Errorf("%w, or has no MAIN chunk", errCutShort)
	}
	var size [3]int64
	for left, held := int64(binary.LittleEndian.Uint32(head[16:])), int64(0); left > 0; {
		if _, err := io.ReadFull(r, head[:12]); err != nil {
			return errCutShort
		}
		length := int64(binary.LittleEndian.Uint32(head[4:]))
		left, held = left-12-length, held+length+100
		if err := space.CheckMemory("the scene", float64(held), limit); err != nil {
			return err
		}
		content, _ := io.ReadAll(io.LimitReader(r, length))
		chunk := voxChunk{data: content, short: int64(len(content)) < length}
		switch name := string(head[:4]); name {
		case "SIZE":
			size = [3]int64{int64(chunk.int()), int64(chunk.int()), int64(chunk.int())}
		case "XYZI":
			s.models = append(s.models, voxModel{size, chunk.bytes(4 * int64(chunk.int()))})
		case "nTRN", "nGRP", "nSHP":
			if err := s.readNode(name, &chunk); err != nil {
				return err
			}
		}
		if chunk.short {
			return fmt.Errorf("%w in a %q chunk", errCutShort, head[:4])
		}
	}
	return nil
}

func (s *voxScene) readNode(name string, chunk *voxChunk) (err error) {
	id, attributes, node := chunk.int(), chunk.dict(), voxNode{transform: voxIdentity, model: -1}
	switch name {
	case "nTRN":
		node.children = []int32{chunk.int()}
		chunk.bytes(12) // reserved, layer, frames
		node.transform, err = readVoxTransform(chunk.dict())
	case "nGRP":
		for n := chunk.int(); n > 0 && !chunk.short; n-- {
			node.children = append(node.children, chunk.int())
		}
	default:
		chunk.int() // frames
		node.model = chunk.int()
	}
	if attributes["_hidden"] == "1" {
		node.children, node.model = nil, -1
	}
	s.nodes[id] = node
	return err
}

func readVoxTransform(frame map[string]string) (voxTransform, error) {
	t := voxIdentity
	for i, field := range strings.Fields(frame["_t"]) {
		shift, err := strconv.ParseInt(field, 10, 32)
		if err != nil || i > 2 {
			return t, fmt.Errorf("the translation %q is not three whole numbers", brief(frame["_t"]))
		}
		t.shift[i] = shift
	}
	if frame["_r"] != "" {
		r, err := strconv.Atoi(frame["_r"])
		if t.column = [3]int{r & 3, r >> 2 & 3, 3 - r&3 - r>>2&3}; err != nil || 1<<(r&3)|1<<(r>>2&3)|1<<(t.column[2]&3) != 7 {
			return t, fmt.Errorf("%q is not a rotation", brief(frame["_r"]))
		}
		for row := range t.sign {
			t.sign[row] = 1 - 2*int64(r>>(4+row)&1)
		}
	}
	return t, nil
}

// place walks the graph. Nodes may be shared, so the walk is bounded.
func (s *voxScene) place(id int32, outer voxTransform, depth int) error {
	node, ok := s.nodes[id]
	if s.visits++; depth > 200 || s.visits > 1<<20 {
		return errors.New("the scene graph loops, or is over the limit of a million nodes")
	}
	if !ok || int(node.model) >= len(s.models) {
		return fmt.Errorf("the scene graph's node %d, or its model, is missing", id)
	}
	transform := outer.after(node.transform)
	if node.model >= 0 {
		s.placed = append(s.placed, voxPlacement{&s.models[node.model], transform})
	}
	for _, child := range node.children {
		if err := s.place(child, transform, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// A voxChunk reads fields, and remembers if it ran out.
type voxChunk struct {
	data  []byte
	short bool
}

func (c *voxChunk) bytes(n int64) []byte {
	if n < 0 || n > int64(len(c.data)) {
		c.short = true
		return make([]byte, 4)
	}
	field := c.data[:n]
	c.data = c.data[n:]
	return field
}

func (c *voxChunk) int() int32 { return int32(binary.LittleEndian.Uint32(c.bytes(4))) }

func (c *voxChunk) dict() map[string]string {
	pairs := map[string]string{}
	for n := c.int(); n > 0 && !c.short; n-- {
		key := string(c.bytes(int64(c.int())))
		pairs[key] = string(c.bytes(int64(c.int())))
	}
	return pairs
}
