package configs

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// A saved world is its magic, its version, and one gzip stream. docs/formats.md has the layout.
const (
	savedMagic   = "\x89VOXLIFE\r\n\x1a\n"
	savedVersion = 1
)

var savedFormat = format{
	suffix:           ".voxlife",
	recognize:        func(raw, _ []byte) bool { return bytes.HasPrefix(raw, []byte(savedMagic)) },
	read:             readSaved,
	readUnrecognized: readMisnamedPattern,
	write:            func(c *Config, w io.Writer, limit int64) error { return c.readableWithin(limit).writeSaved(w) },
}

// The records that hold the cells.
const (
	endRecord = iota
	chunkRecord
	leafRecord
	branchRecord
)

func (c *Config) writeSaved(w io.Writer) error {
	if _, err := w.Write(binary.LittleEndian.AppendUint32([]byte(savedMagic), savedVersion)); err != nil {
		return err
	}
	zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	s := savedWriter{Writer: bufio.NewWriterSize(zipped, 1<<16), dims: c.Topology.Dims()}
	text := c.tomlWithSeed(c.soupSettings())
	s.numbers(int64(len(text)))
	_, _ = s.WriteString(text) // Flush reports any error
	s.numbers(c.Generation, int64(s.dims))
	if tree, ok := c.Cells.(*space.Tree); ok && tree.Dims == s.dims {
		s.node(tree.Root, map[*space.Node]int64{nil: 0})
	} else {
		for chunk := range c.cells().Chunks() {
			s.numbers(chunkRecord)
			s.grid(chunk)
			if _, err := s.Write(nil); err != nil {
				return err
			}
		}
	}
	s.numbers(endRecord)
	if err := s.Flush(); err != nil {
		return err
	}
	return zipped.Close()
}

type savedWriter struct {
	*bufio.Writer
	dims   int
	buffer []byte
}

func (s *savedWriter) numbers(numbers ...int64) {
	s.buffer = s.buffer[:0]
	for _, n := range numbers {
		s.buffer = binary.AppendVarint(s.buffer, n)
	}
	_, _ = s.Write(s.buffer)
}

func (s *savedWriter) grid(grid *space.Grid) {
	corner, size := grid.Box().Min, grid.Box().Size()
	s.numbers(corner[:s.dims]...)
	s.numbers(size[:s.dims]...)
	s.numbers(int64(grid.Planes()))
	for digit := range grid.Planes() {
		s.buffer, _ = binary.Append(s.buffer[:0], binary.LittleEndian, grid.Plane(digit).Words)
		_, _ = s.Write(s.buffer)
	}
}

// node writes a node after its children, and returns its number.
func (s *savedWriter) node(node *space.Node, written map[*space.Node]int64) int64 {
	if number, ok := written[node]; ok {
		return number
	}
	if node.Leaf != nil {
		s.numbers(leafRecord, int64(node.Level))
		s.grid(node.Leaf)
	} else {
		record := []int64{branchRecord, int64(node.Level)}
		for _, child := range node.Children {
			record = append(record, s.node(child, written))
		}
		s.numbers(record...)
	}
	written[node] = int64(len(written))
	return written[node]
}

var errDamaged = errors.New("the saved world is damaged or cut short")

func readSaved(r io.Reader, name string, limit int64) (*origin, error) {
	o := &origin{name: name}
	if err := o.readSaved(r, limit); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return o, nil
}

// readMisnamedPattern takes a file that is named as a saved world, and does not begin as one.
func readMisnamedPattern(content io.Reader, name string, limit int64) (*origin, error) {
	o, err := readPattern(content, name, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: this is not a saved world, or it is damaged or cut short", name)
	}
	return o, nil
}

func (o *origin) readSaved(r io.Reader, limit int64) error {
	head := make([]byte, len(savedMagic)+4)
	if _, err := io.ReadFull(r, head); err != nil {
		return errDamaged
	}
	if version := binary.LittleEndian.Uint32(head[len(savedMagic):]); version != savedVersion {
		return fmt.Errorf("the saved world has format version %d, and this Voxlife reads version %d; "+
			"a newer one may open it", version, savedVersion)
	}
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return errDamaged
	}
	s := savedReader{Reader: bufio.NewReaderSize(unzipped, 1<<16), limit: limit}
	var text strings.Builder
	if _, err := io.CopyN(&text, s, s.number(0, 8*maxConfigBytes)); err != nil {
		return errDamaged
	}
	generation, _ := binary.ReadVarint(s)
	s.dims = int(s.number(1, space.MaxDims))
	o.pattern = &patterns.Pattern{Generation: generation, Dims: s.dims, Placed: true, Cells: s.cells()}
	if s.err != nil {
		return s.err
	}
	if _, err := s.ReadByte(); !errors.Is(err, io.EOF) { // only the end of the stream proves its checksum
		return errDamaged
	}
	o.doc, err = parseDocument(text.String(), o.name)
	return err
}

// A savedReader trusts nothing, since the checksum comes last. It remembers its first error.
type savedReader struct {
	*bufio.Reader
	dims   int
	limit  int64
	err    error
	buffer []byte
}

func (s *savedReader) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// number reads a number from low to high. After an error it returns low.
func (s *savedReader) number(low, high int64) int64 {
	n, err := binary.ReadVarint(s)
	if err != nil || n < low || n > high {
		s.fail(errDamaged)
	}
	if s.err != nil {
		return low
	}
	return n
}

// nodeBytes is about the memory of a tree's node, apart from any cells of its own.
const nodeBytes = 120

func (s *savedReader) cells() space.Source {
	cells, nodes, held := space.NewCells(s.dims), []*space.Node{nil}, int64(0)
	for record := s.number(endRecord, branchRecord); record != endRecord; record = s.number(endRecord, branchRecord) {
		if record == chunkRecord {
			cells.Paste(s.grid())
		} else {
			nodes = append(nodes, s.node(record, nodes))
			held += nodeBytes
			if record == leafRecord {
				held += nodes[len(nodes)-1].Leaf.Bytes()
			}
		}
		s.fail(space.CheckMemory("the saved world", float64(cells.Bytes()+held), s.limit))
	}
	if len(nodes) > 1 {
		return &space.Tree{Dims: s.dims, Root: nodes[len(nodes)-1]}
	}
	return cells
}

func (s *savedReader) node(record int64, nodes []*space.Node) *space.Node {
	node := &space.Node{Level: int(s.number(1, space.MaxLevel))}
	if record == leafRecord {
		node.Leaf = s.grid()
		if node.Leaf.Box() != space.Cube(space.Point{}, s.dims, node.Level) {
			s.fail(errDamaged)
		}
		return node
	}
	for range 1 << s.dims {
		child := nodes[s.number(0, int64(len(nodes)-1))]
		node.Children = append(node.Children, child)
		if child != nil && child.Level != node.Level-1 {
			s.fail(errDamaged)
		}
	}
	return node
}

// maxSavedGrid bounds the bytes of one plane of a grid.
const maxSavedGrid = 1 << 22

func (s *savedReader) grid() *space.Grid {
	var corner space.Point
	size := make([]int64, s.dims)
	for axis := range size {
		corner[axis] = s.number(-space.MaxCoordinate-1, space.MaxCoordinate)
	}
	for axis := range size {
		size[axis] = s.number(1, 8*maxSavedGrid)
	}
	box := space.BoxOfSize(corner, size...)
	if space.GridBytes(box, 2) > maxSavedGrid {
		s.fail(errDamaged)
		box = space.Box{}
	}
	grid := space.NewGrid(box)
	for digit := range int(s.number(1, 8)) {
		words := grid.Plane(digit).Words
		s.buffer = append(s.buffer[:0], make([]byte, 8*len(words))...)
		if _, err := io.ReadFull(s, s.buffer); err != nil {
			s.fail(errDamaged)
		}
		_, _ = binary.Decode(s.buffer, binary.LittleEndian, words)
	}
	if size[0]%64 != 0 {
		return grid.Crop(box) // clears any bits past the ends of the rows
	}
	return grid
}
