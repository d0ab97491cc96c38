package patterns

import (
	"regexp"
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

var rleFormat = Format{
	Suffix:  ".rle",
	MinDims: 1, MaxDims: space.MaxDims, MaxStates: maxStates,
	HasRule: true, HasPosition: true, HasGeneration: true, HasCredits: true, HasRuleText: true,
	readers: []reader{
		{byHeader, hasRLEHeader, decodeRLE},
		{byRows, isBareRLE, decodeBareRLE},
	},
	encode: encodeRLE,
}

var rleHeader = regexp.MustCompile(`^[xX]\s*=\s*-?\d`)

// hasRLEHeader also takes a text whose comments run on too long for its header to be seen.
func hasRLEHeader(head *textHead) bool {
	onlyComments := len(head.body) == 0 && head.full
	return onlyComments || slices.ContainsFunc(head.body, rleHeader.MatchString)
}

var (
	twoStateRuns = regexp.MustCompile(`^[\d$/ ]*[bo][\dbo$/ ]*(!.*)?$`)
	// manyStateRuns wants a count or a mark among capitals, lest a title pass for cells.
	manyStateRuns = regexp.MustCompile(`^[\d.A-Xp-y$/]*(\$|\d[A-X]|[A-X]!)[\d.A-Xp-y$/]*(!.*)?$`)
)

// isBareRLE leaves rows such as "ooo" to the formats of pictures, in which a line break starts a row.
func isBareRLE(head *textHead) bool {
	if len(head.body) == 0 || isPicture(head) {
		return false
	}
	return twoStateRuns.MatchString(head.body[0]) || manyStateRuns.MatchString(head.body[0])
}
