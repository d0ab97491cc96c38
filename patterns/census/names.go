package census

import (
	"context"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
	"github.com/voxlife/voxlife/world/space"
)

// A namesake is an object of the library. Its code is worked out only once an object of its size has been met.
type namesake struct {
	key   string
	cells shape
	code  string
}

// libraryFor returns the objects that the library has for a rule. The list may be empty, and is never nil.
func libraryFor(rule rules.Rule, dims int) []namesake {
	namesakes := []namesake{}
	for _, entry := range patterns.Library() {
		if entry.Dims != dims || entry.Category == "gun" || entry.Category == "methuselah" {
			continue
		}
		if its, _, err := rules.Parse(entry.Rule, dims); err == nil && rules.Equal(its, rule) {
			namesakes = append(namesakes, namesake{key: entry.Key, cells: shapeOf(entry.Cells.Chunks(), 0)})
		}
	}
	return namesakes
}

// name returns the library's key for an object under the identifier's rule, or "".
func (id *Identifier) name(o Object) string {
	if id.library == nil {
		id.library = libraryFor(id.rule, id.dims)
	}
	for i := range id.library {
		n := &id.library[i]
		if o.Code == "" || len(n.cells) < o.MinPopulation || len(n.cells) > o.MaxPopulation {
			continue
		}
		if n.code == "" {
			// The library's objects are small, and a name must not go missing under a tight limit.
			unlimited := allowance{limit: space.NoLimit}
			if c, _ := id.cycleOf(context.Background(), n.cells, 0, maxPeriod, maxPartCells, unlimited); c != nil {
				n.code = c.Code
			}
		}
		if n.code == o.Code {
			return n.key
		}
	}
	return ""
}
