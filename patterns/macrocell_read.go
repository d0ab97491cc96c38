package patterns

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var macrocellFormat = Format{
	Suffix:  ".mc",
	MinDims: 2, MaxDims: 2, MaxStates: maxStates,
	HasRule: true, HasPosition: true, HasGeneration: true, HasCredits: true, HasTree: true,
	readers: []reader{{bySignature, startsWith("[M2]"), decodeMacrocell}},
	encode:  encodeMacrocell,
}

// A macrocell file has a line for every 8x8 or 2x2 square, and as nodes those would take many times the memory of
// the world that they came from. So a node of chunkLevel becomes one leaf, and the lines below that level are
// kept only as numbers.
const (
	chunkLevel = 6 // the side of a 2D chunk
	chunkSide  = 1 << chunkLevel

	// sectionMark is a comment to other programs. It promises that no later line has a child that is both
	// above the mark and below chunkLevel, so that reader and writer can forget those lines.
	sectionMark = "#SECTION"
	// sectionLines is about how many lines the writer puts between marks. It remembers them in about 10 MiB.
	sectionLines = 1 << 17

	smallNodeBytes = 24
	largeNodeBytes = 160
)

// A smallNode is a line below chunkLevel.
type smallNode struct {
	// level is 0 in the place of a line that is not small.
	level uint8
	// isSquare says that parts holds the rows of an 8x8 square, two in each.
	isSquare bool
	// parts are otherwise the states at level 1, and above that, indexes into the section.
	parts [4]uint32
}

// A largeNode is a line of chunkLevel or above. An empty node is nil, so its level is kept beside it.
type largeNode struct {
	node  *space.Node
	level int
}

// A macrocell is the nodes of a file so far. They are numbered from 1.
type macrocell struct {
	// section has the lines since the last mark: number n is at n-forgotten, and index 0 stands for no cells.
	section   []smallNode
	forgotten int
	large     map[int]largeNode
	// largeBytes is the memory that the large nodes take.
	largeBytes int64
}

func decodeMacrocell(t *text, limit int64) (*Pattern, error) {
	p := &Pattern{Dims: 2, Placed: true}
	m := macrocell{section: []smallNode{{}}, large: map[int]largeNode{}}
	for line, ok := t.next(); ok; line, ok = t.next() {
		var err error
		switch {
		case line == "" || line[0] == '[':
		case line == sectionMark:
			m.forgotten, m.section = m.count(), m.section[:1]
		case line[0] == '#':
			err = p.readMacrocellComment(line)
		case strings.ContainsAny(line[:1], ".*$"):
			err = m.readSquare(line)
		default:
			err = m.readNode(line)
		}
		if err == nil {
			err = space.CheckMemory("the pattern", m.bytes(), limit)
		}
		if err != nil {
			return nil, t.at(err)
		}
	}
	root, err := m.root()
	if err != nil {
		return nil, err
	}
	p.Cells = m.smallestForm(&space.Tree{Dims: 2, Root: root}, limit)
	return p, nil
}

// smallestForm expands a tree that hardly repeats, if memory is short. A world would hold a large tree in
// HashLife, where such cells take more memory than they do as tiles, and might not fit.
func (m *macrocell) smallestForm(tree *space.Tree, limit int64) space.Source {
	const shortShare = 8 // HashLife's tables need room for the nodes several times over
	asNodes := float64(m.count()) * smallNodeBytes
	if asNodes < float64(limit/shortShare) || asNodes < tree.ExpandedBytes() {
		return tree
	}
	cells, err := space.Collect(tree, 2, limit)
	if err != nil {
		return tree
	}
	return cells
}

func (p *Pattern) readMacrocellComment(line string) (err error) {
	switch {
	case strings.HasPrefix(line, "#FRAME"):
	case strings.HasPrefix(line, "#R"):
		p.Rule = strings.TrimSpace(line[2:])
	case strings.HasPrefix(line, "#G"):
		p.Generation, err = parseGeneration(strings.TrimSpace(line[2:]))
	default:
		p.readTagged(line)
	}
	return err
}

// count returns the number of the last line.
func (m *macrocell) count() int { return m.forgotten + len(m.section) - 1 }

// bytes leaves out a section of the size that the writer makes, which is a fixed overhead like the stream's buffers.
func (m *macrocell) bytes() float64 {
	return float64(m.largeBytes) + float64(max(0, len(m.section)-2*sectionLines))*smallNodeBytes
}

func (m *macrocell) root() (*space.Node, error) {
	if last := m.section[len(m.section)-1]; last.level > 0 {
		return m.leaf(last), nil
	}
	last, ok := m.large[m.count()]
	if !ok && m.count() > 0 {
		return nil, fmt.Errorf("%w: it has no root after %s", errCutShort, sectionMark)
	}
	return trimRoot(last.node)
}

func (m *macrocell) readSquare(line string) error {
	square := smallNode{level: 3, isSquare: true}
	var x, y int
	for _, mark := range line {
		switch {
		case mark == '$':
			x, y = -1, y+1
		case mark == '*' && x < 8 && y < 8:
			square.parts[y/2] |= 1 << (y%2*8 + x)
		case mark != '.':
			return fmt.Errorf("%q is not an 8x8 square of ., * and $", brief(line))
		}
		x++
	}
	m.section = append(m.section, square)
	return nil
}

// parseNode reads a level and four children.
func parseNode(line string) (level int, children [4]int, ok bool) {
	var numbers [5]int
	count := 0
	for field := range strings.FieldsSeq(line) {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 || count == len(numbers) {
			return 0, children, false
		}
		numbers[count] = n
		count++
	}
	return numbers[0], [4]int(numbers[1:]), count == len(numbers) && numbers[0] > 0
}

func (m *macrocell) readNode(line string) error {
	level, children, ok := parseNode(line)
	if !ok {
		return fmt.Errorf("%q is not a level and four children", brief(line))
	}
	for _, child := range children {
		if err := m.checkChild(child, level-1); err != nil {
			return err
		}
	}
	if level > chunkLevel {
		m.addLarge(level, m.branch(level, children))
		return nil
	}
	small := smallNode{level: uint8(level)}
	for i, child := range children {
		if level > 1 && child > 0 {
			child -= m.forgotten
		}
		small.parts[i] = uint32(child)
	}
	if level == chunkLevel {
		m.addLarge(level, m.leaf(small))
	} else {
		m.section = append(m.section, small)
	}
	return nil
}

// checkChild says why n cannot be a child of the given level, or is nil. At level 0, n is a state.
func (m *macrocell) checkChild(n, level int) error {
	switch {
	case level == 0 && n > 255:
		return fmt.Errorf("state %d is above the limit of 255", n)
	case level == 0 || n == 0:
		return nil
	case n > m.count():
		return fmt.Errorf("the child %d has not been defined yet", n)
	}
	actual := 0
	if n > m.forgotten {
		actual = int(m.section[n-m.forgotten].level)
	}
	if actual == 0 {
		actual = m.large[n].level
	}
	if actual == 0 {
		return fmt.Errorf("the child %d lies above a %s line; delete those lines if the file was edited",
			n, sectionMark)
	}
	if actual != level {
		return fmt.Errorf("the child %d is of level %d, not %d", n, actual, level)
	}
	return nil
}

func (m *macrocell) addLarge(level int, node *space.Node) {
	m.section = append(m.section, smallNode{})
	m.large[m.count()] = largeNode{node, level}
	m.largeBytes += largeNodeBytes
	if node != nil && node.Leaf != nil {
		m.largeBytes += node.Leaf.Bytes()
	}
}

func (m *macrocell) branch(level int, children [4]int) *space.Node {
	node := &space.Node{Level: level, Children: make([]*space.Node, 4)}
	for i, child := range children {
		node.Children[i] = m.large[child].node
	}
	if !slices.ContainsFunc(node.Children, isPresent) {
		return nil
	}
	return node
}

// leaf returns the cells of a node of chunkLevel or below, or nil if it has none.
func (m *macrocell) leaf(small smallNode) *space.Node {
	var states [chunkSide][chunkSide]uint8
	m.draw(&states, small, 0, 0)
	grid := space.NewGrid(space.Cube(space.Point{}, 2, int(small.level)))
	side := 1 << small.level
	for y := range side {
		if states[y] != [chunkSide]uint8{} {
			grid.WriteRow(space.Point{0, int64(y)}, states[y][:side])
		}
	}
	if grid.Empty() {
		return nil
	}
	return &space.Node{Level: int(small.level), Leaf: grid}
}

func (m *macrocell) draw(states *[chunkSide][chunkSide]uint8, small smallNode, x, y int) {
	half := 1 << (small.level - 1)
	for i, part := range small.parts {
		switch {
		case part == 0:
		case small.isSquare:
			binary.LittleEndian.PutUint64(states[y+2*i][x:], bitsToBytes(uint8(part)))
			binary.LittleEndian.PutUint64(states[y+2*i+1][x:], bitsToBytes(uint8(part>>8)))
		case small.level == 1:
			states[y+i/2][x+i%2] = uint8(part)
		default:
			m.draw(states, m.section[part], x+i%2*half, y+i/2*half)
		}
	}
}

func isPresent(node *space.Node) bool { return node != nil }

// trimRoot cuts the empty border off a root that is larger than the coordinates are.
func trimRoot(root *space.Node) (*space.Node, error) {
	for root != nil && root.Level > space.MaxLevel {
		middle := &space.Node{Level: root.Level - 1, Children: make([]*space.Node, 4)}
		for i, child := range root.Children {
			if child == nil {
				continue
			}
			inner := 3 - i
			border := slices.Delete(slices.Clone(child.Children), inner, inner+1)
			if slices.ContainsFunc(border, isPresent) {
				return nil, errOutOfRange
			}
			middle.Children[i] = child.Children[inner]
		}
		root = middle
	}
	return root, nil
}
