package rulefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A tree is a diagram that a program has written out: a node a line, each after those that it leads to.
type tree struct {
	layout  *Layout
	diagram *Diagram
	nodes   int
	// descent has the place in the layout of each cell that the tree asks about, from the root down.
	descent []int
}

// A treeReader collects the keys and the nodes of a tree.
type treeReader struct {
	states, neighbors, promised int
	diagram                     *diagramBuilder
	nodes                       []treeNode
}

type treeNode struct {
	level     int
	inDiagram uint32
}

var treeKey = regexp.MustCompile(`(?i)^num_(states|neighbors|nodes)` + blank + `*=(.*)$`)

func readTree(s section) (Transitions, error) {
	var r treeReader
	last := line{number: max(s.heading.number, 1)}
	for l := range s.statements() {
		var err error
		key := treeKey.FindStringSubmatch(l.text)
		if key != nil {
			err = r.readKey(l, strings.ToLower(key[1]), trimBlanks(key[2]))
		} else {
			err = r.readNode(l)
		}
		if err != nil {
			return nil, err
		}
		last = l
	}
	if len(r.nodes) == 0 || len(r.nodes) != r.promised {
		return nil, last.errorf("the tree ends after %d nodes, and num_nodes is %d", len(r.nodes), r.promised)
	}
	root := r.nodes[len(r.nodes)-1]
	if root.level != r.neighbors+1 {
		return nil, last.errorf("the last node is the root, so its level must be %d, not %d", r.neighbors+1, root.level)
	}
	layout, descent := VonNeumann, strings.Fields("N W E S C")
	if r.neighbors == len(Moore.compass)-1 {
		layout, descent = Moore, strings.Fields("NW NE SW SE N W E S C")
	}
	t := &tree{layout: layout, nodes: len(r.nodes), diagram: r.diagram.finish(offsetsOf(descent), root.inDiagram)}
	for _, point := range descent {
		t.descent = append(t.descent, slices.Index(layout.compass, point))
	}
	return t, nil
}

func (r *treeReader) readKey(l line, key, value string) error {
	number, err := strconv.Atoi(value)
	switch {
	case len(r.nodes) > 0:
		return l.errorf("num_%s= must come before the nodes", key)
	case err != nil || number < 1:
		return l.errorf("num_%s must be a positive number, not %q", key, brief(value))
	case key == "nodes":
		r.promised = number
	case key == "neighbors" && number != 4 && number != 8:
		return l.errorf("num_neighbors is 4 or 8, not %d", number)
	case key == "neighbors":
		r.neighbors = number
	case number < 2 || number > maxStates:
		return l.errorf("num_states is from 2 to %d, not %d", maxStates, number)
	default:
		r.states = number
		r.diagram = newDiagramBuilder(number)
	}
	return nil
}

func (r *treeReader) readNode(l line) error {
	if r.states == 0 || r.neighbors == 0 || r.promised == 0 {
		return l.errorf("expected num_states=, num_neighbors= and num_nodes= before %q", brief(l.text))
	}
	fields := fieldsOf(l.text, ",")
	if len(fields) != r.states+1 {
		return l.errorf("a node is its level and then %d numbers, one for each state, not %q", r.states, brief(l.text))
	}
	numbers := make([]int, len(fields))
	for i, field := range fields {
		var err error
		numbers[i], err = strconv.Atoi(field)
		if err != nil || numbers[i] < 0 {
			return l.errorf("%q is not a number from 0 up", brief(field))
		}
	}
	level, edges := numbers[0], make([]uint32, r.states)
	for state, target := range numbers[1:] {
		var err error
		edges[state], err = r.edge(level, target)
		if err != nil {
			return &Error{l.number, err}
		}
	}
	r.nodes = append(r.nodes, treeNode{level, r.diagram.node(edges)})
	return nil
}

// edge returns the diagram's form of a number in a node of some level.
func (r *treeReader) edge(level, target int) (uint32, error) {
	switch {
	case level == 1 && target >= r.states:
		return 0, fmt.Errorf("there is no state %d, since num_states is %d", target, r.states)
	case level == 1:
		return uint32(target), nil
	case target >= len(r.nodes) || r.nodes[target].level != level-1:
		return 0, fmt.Errorf("a node of level %d leads to earlier ones of the level below, and node %d is not one",
			level, target)
	}
	return r.nodes[target].inDiagram, nil
}

// States implements [Transitions].
func (t *tree) States() int { return t.diagram.states }

// Layout implements [Transitions].
func (t *tree) Layout() *Layout { return t.layout }

// Diagram implements [Transitions].
func (t *tree) Diagram() *Diagram { return t.diagram }

// Summary implements [Transitions].
func (t *tree) Summary() string { return fmt.Sprintf("a decision tree of %d nodes", t.nodes) }

// Next implements [Transitions].
func (t *tree) Next(cells []uint8) uint8 {
	node := t.diagram.root
	for _, place := range t.descent {
		node = t.diagram.edges[node+uint32(cells[place])]
	}
	return uint8(node)
}

// Explain implements [Transitions].
func (t *tree) Explain(cells []uint8) string {
	return "It sees " + t.layout.spell(cells) + ". The rule is a tree, which has an entry for every case, and no rows"
}
