package patterns

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var voxFormat = Format{
	Suffix:  ".vox",
	MinDims: 3, MaxDims: 3, MaxStates: maxStates,
	magic:        "VOX ",
	decodeBinary: decodeVox,
	encode:       encodeVox,
}

// A voxScene is a MagicaVoxel file's models and the graph that places them.
type voxScene struct {
	models       []voxModel
	nodes        map[int32]voxNode
	hiddenLayers map[int32]bool
	// size is that of the next model.
	size [3]int64
	// held is the memory that the models and nodes take, which limit bounds.
	held, limit int64
	// placed collects each model with its transform.
	placed []voxPlacement
	visits int
	// hid says that the graph has a hidden part.
	hid bool
}

// A voxModel keeps its voxels as cells, on the file's axes, which takes far less memory than the file's list.
type voxModel struct {
	size   [3]int64
	voxels *space.Cells
	count  int64
	// uses counts the placements that are still to be drawn.
	uses int
}

type voxNode struct {
	transform voxTransform
	children  []int32
	model     int32 // or -1
	layer     int32 // or -1
	hidden    bool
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
	scene := voxScene{nodes: map[int32]voxNode{}, hiddenLayers: map[int32]bool{}, limit: limit}
	if err := scene.read(r); err != nil {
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
	cells, size, err := scene.draw()
	if err != nil {
		return nil, err
	}
	p := &Pattern{Colored: true, Size: size}
	if scene.hid {
		p.note("its hidden layers and objects are left out; show them in the editor to load them")
	}
	return p.unplaced(cells), nil
}

// draw returns the cells of the placed models, in a box of the given size at the origin.
func (s *voxScene) draw() (_ *space.Cells, size space.Point, err error) {
	// A model may be placed many times over, so need adds up the placements before any is drawn.
	box, need := space.NoBox(), 0.0
	for _, p := range s.placed {
		for _, corner := range [][3]int64{{}, {p.model.size[0] - 1, p.model.size[1] - 1, p.model.size[2] - 1}} {
			box = box.Union(space.Box{Min: p.locate(corner), Max: p.locate(corner)})
		}
		need += float64(min(p.model.voxels.Bytes(), p.model.count))
		p.model.uses++
	}
	if err := space.CheckMemory("the scene", need, s.limit); err != nil {
		return nil, size, err
	}
	cells := newCanvas(3, s.limit)
	for _, p := range s.placed {
		for voxel, color := range p.model.voxels.All() {
			if err := cells.set(p.locate([3]int64(voxel[:3])).Sub(box.Min), color); err != nil {
				return nil, size, err
			}
		}
		p.model.uses--
		if p.model.uses == 0 {
			p.model.voxels = nil // so that the scene is never held twice
		}
	}
	if !box.Empty() {
		size = box.Size()
	}
	return cells.Cells, size, nil
}

// voxChunkBytes is about the memory that a chunk takes once read, beside its content.
const voxChunkBytes = 100

func (s *voxScene) read(r io.Reader) error {
	var head [20]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || string(head[8:12]) != "MAIN" {
		return fmt.Errorf("%w, or has no MAIN chunk", errCutShort)
	}
	for left := int64(binary.LittleEndian.Uint32(head[16:])); left > 0; {
		if _, err := io.ReadFull(r, head[:12]); err != nil {
			return errCutShort
		}
		name, length := string(head[:4]), int64(binary.LittleEndian.Uint32(head[4:]))
		left -= 12 + length
		content := &io.LimitedReader{R: r, N: length}
		err := s.readChunk(name, content)
		if err == nil {
			_, err = io.CopyN(io.Discard, content, content.N)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("%w in a %q chunk", errCutShort, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hold counts more memory against the limit.
func (s *voxScene) hold(bytes int64) error {
	s.held += bytes
	return space.CheckMemory("the scene", float64(s.held), s.limit)
}

// readChunk reads what it needs of a chunk's content.
func (s *voxScene) readChunk(name string, content *io.LimitedReader) error {
	if name == "XYZI" {
		return s.readModel(content)
	}
	if !slices.Contains([]string{"SIZE", "LAYR", "nTRN", "nGRP", "nSHP"}, name) {
		return nil
	}
	if err := s.hold(content.N + voxChunkBytes); err != nil {
		return err
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	chunk := &voxChunk{data: data}
	switch name {
	case "SIZE":
		s.size = [3]int64{int64(chunk.int()), int64(chunk.int()), int64(chunk.int())}
	case "LAYR":
		layer := chunk.int()
		s.hiddenLayers[layer] = isHidden(chunk.dict()) && layer >= 0
	default:
		err = s.readNode(name, chunk)
	}
	if err == nil && chunk.short {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (s *voxScene) readModel(r io.Reader) error {
	var count uint32
	if err := binary.Read(r, binary.LittleEndian, &count); err != nil {
		return err
	}
	voxels := space.NewCells(3)
	var voxel [4]byte // x, y, z and color
	for range count {
		if _, err := io.ReadFull(r, voxel[:]); err != nil {
			return err
		}
		voxels.Set(space.Point{int64(voxel[0]), int64(voxel[1]), int64(voxel[2])}, max(voxel[3], 1))
	}
	s.models = append(s.models, voxModel{size: s.size, voxels: voxels, count: int64(count)})
	return s.hold(voxels.Bytes() + voxChunkBytes)
}

func isHidden(attributes map[string]string) bool { return attributes["_hidden"] == "1" }

func (s *voxScene) readNode(name string, chunk *voxChunk) (err error) {
	id := chunk.int()
	node := voxNode{transform: voxIdentity, model: -1, layer: -1, hidden: isHidden(chunk.dict())}
	switch name {
	case "nTRN":
		node.children = []int32{chunk.int()}
		chunk.int() // reserved
		node.layer = chunk.int()
		chunk.int() // frames
		node.transform, err = readVoxTransform(chunk.dict())
	case "nGRP":
		for n := chunk.int(); n > 0 && !chunk.short; n-- {
			node.children = append(node.children, chunk.int())
		}
	default:
		chunk.int() // frames
		node.model = chunk.int()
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
		// The low bits give the columns of the first two rows' ones, and the third row has the column that is left.
		first, second := r&3, r>>2&3
		if err != nil || first == second || max(first, second) > 2 {
			return t, fmt.Errorf("%q is not a rotation", brief(frame["_r"]))
		}
		t.column = [3]int{first, second, 3 - first - second}
		for row := range t.sign {
			t.sign[row] = 1 - 2*int64(r>>(4+row)&1)
		}
	}
	return t, nil
}

// place walks the graph. Nodes may be shared, so the walk is bounded.
func (s *voxScene) place(id int32, outer voxTransform, depth int) error {
	node, ok := s.nodes[id]
	s.visits++
	if depth > 200 || s.visits > 1<<20 {
		return errors.New("the scene graph loops, or is over the limit of a million nodes")
	}
	// The root is the scene itself, which lies on no layer whatever number it has.
	if ok && (node.hidden || depth > 0 && s.hiddenLayers[node.layer]) {
		s.hid = true
		return nil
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
