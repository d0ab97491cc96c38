package census

import (
	"sync"

	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/rules"
)

var libraryByCode = sync.OnceValue(func() map[string]patterns.Entry {
	byCode := map[string]patterns.Entry{}
	for _, entry := range patterns.Library() {
		if entry.Code != "" {
			byCode[entry.Code] = entry
		}
	}
	return byCode
})

// name returns the library's key for an object, or "". A ship has it under any rule, and all else under its own.
func (id *Identifier) name(o Object) string {
	entry, isInLibrary := libraryByCode()[o.Code]
	if !isInLibrary || o.Kind == Spaceship {
		return entry.Key
	}
	isOwnRule, isAsked := id.isOwnRule[entry.Rule]
	if !isAsked {
		its, _, err := rules.Parse(entry.Rule, id.dims)
		isOwnRule = err == nil && rules.Equal(its, id.rule)
		id.isOwnRule[entry.Rule] = isOwnRule
	}
	if isOwnRule {
		return entry.Key
	}
	return ""
}
