package hashlife

import "slices"

// A step is 2^log generations, from a phase of the rule's time period. The engine's first generation has phase 0.
type step struct{ log, phase int }

// longestStep is the usual step of a level: a quarter of its nodes' side, which is as far as their middles are known.
func longestStep(level int) step { return step{log: level - 2} }

// results are what the nodes of one level become, for each step that has been asked of them.
//
// Nearly all lookups are of the level's longest step, so that result lies in the node's record. Every
// other step has a table by node. Keeping these lets a run of 1000 generations at a time, which is
// six steps of different lengths, reuse its work as well as a run of 1024 does.
type results struct {
	step   step         // the one being made
	table  *resultTable // its table, or nil for the longest step
	tables map[step]*resultTable
	bytes  int // of the tables
}

// A resultTable holds each node's result plus one, so that a new entry reads as unknown.
type resultTable []id

// prepare makes recall and remember speak of the wanted step.
func (s *store) prepare(wanted, longest step) {
	r := &s.results
	r.step, r.table = wanted, nil
	if wanted == longest {
		return
	}
	if r.tables == nil {
		r.tables = map[step]*resultTable{}
	}
	if r.tables[wanted] == nil {
		r.tables[wanted] = new(resultTable)
	}
	r.table = r.tables[wanted]
}

// recall returns a node's result, or unknown. The empty node's is always the empty node.
func (s *store) recall(node id) id {
	table := s.results.table
	switch {
	case table == nil || node == 0:
		return *s.longestResult(node)
	case int(node) < len(*table):
		return (*table)[node] - 1
	}
	return unknown
}

func (s *store) remember(node, result id) {
	table := s.results.table
	if table == nil {
		*s.longestResult(node) = result
		return
	}
	if int(node) >= len(*table) {
		const entryBytes = 4
		grown := slices.Grow(*table, s.count-len(*table))
		s.results.bytes += entryBytes * (cap(grown) - cap(*table))
		*table = grown[:cap(grown)]
	}
	(*table)[node] = result + 1
}
