package census

import (
	"cmp"
	"slices"
)

// A Tally is the census of some soups. Tallies add up to the same in any order.
type Tally struct {
	Soups int64 `json:"soups"`
	// Objects has the commonest first. Soups that exploded or did not settle count as one [Unsettled] object each.
	Objects []Entry `json:"objects"`
	// Growth sorts those soups by what they did, steady growth first.
	Growth []Growth `json:"growth,omitempty"`
}

// An Entry is one kind of object in a tally.
type Entry struct {
	Object
	Count int64 `json:"count"`
	// Soup is the number of the first soup that has it.
	Soup int64 `json:"soup"`
}

// Add counts another tally into t.
func (t *Tally) Add(other Tally) {
	all := counter{}
	all.add(t.Objects...)
	all.add(other.Objects...)
	t.Soups += other.Soups
	t.Objects = all.entries()
	t.Growth = sumGrowth(slices.Concat(t.Growth, other.Growth))
}

// Count tallies the objects of one census.
func Count(found []Found) []Entry {
	all := counter{}
	for _, f := range found {
		all.add(Entry{Object: f.Object, Count: 1})
	}
	return all.entries()
}

// A counter has an entry for each code: the first of the earliest soup, with the count of all.
type counter map[string]*Entry

func (c counter) add(entries ...Entry) {
	for i := range entries {
		entry := &entries[i]
		kept := c[entry.Code]
		if kept == nil {
			c[entry.Code] = new(*entry)
			continue
		}
		count := kept.Count + entry.Count
		if entry.Soup < kept.Soup {
			*kept = *entry
		}
		kept.Count = count
	}
}

// entries has the commonest first, and those that are as common in the order of their codes.
func (c counter) entries() []Entry {
	entries := make([]Entry, 0, len(c))
	for _, entry := range c {
		entries = append(entries, *entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Code, b.Code))
	})
	return entries
}
