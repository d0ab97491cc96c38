package patterns

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// An apgcode cuts an object into bands of five rows, and spells each column of a band as a digit, with its top cell
// as the lowest bit. The digits 0 to v are columns, w and x are two and three empty ones, and y starts a longer gap.
const (
	codeDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	// codeMarks[a-1] moves on along axis a: by a band for y, and by one for the rest.
	codeMarks = "z.-+="
	bandRows  = 5
	// The digit after a y adds to minLongGap.
	minLongGap = 4
	maxLongGap = minLongGap + int64(len(codeDigits)) - 1

	maxCodeLength = 1 << 16
	// maxCodeLayers is the number of binary digits in a state.
	maxCodeLayers = 8
)

// shortGaps spells each number of empty columns below minLongGap.
var shortGaps = [minLongGap]string{"", "0", "w", "x"}

var apgcode = regexp.MustCompile(`^x[spq]\d+(?:d([1-6]))?_([0-9a-z._+=-]*)$`)

// IsCode reports whether text has the form of an apgcode, or of our extension of it.
func IsCode(text string) bool { return apgcode.MatchString(text) }

// A Cell is one live cell of a small object.
type Cell struct {
	At    space.Point
	State uint8
}

// CodeBody spells cells whose least coordinate on each axis is 0, as the part of
// an apgcode after its prefix. Each binary digit of the states is a layer, and _ parts them.
func CodeBody(cells []Cell) string {
	var usedDigits uint8
	for _, c := range cells {
		usedDigits |= c.State
	}
	layers := make([]string, bits.Len8(usedDigits))
	for digit := range layers {
		layers[digit] = encodeLayer(cells, 1<<digit)
	}
	return strings.Join(layers, "_")
}

// encodeLayer spells the cells whose states have a bit.
func encodeLayer(cells []Cell, stateBit uint8) string {
	type bandCell struct {
		column space.Point // y counts bands
		rowBit int
	}
	live := make([]bandCell, 0, len(cells))
	for _, c := range cells {
		if c.State&stateBit != 0 {
			column := c.At
			column[1] /= bandRows
			live = append(live, bandCell{column: column, rowBit: 1 << (c.At[1] % bandRows)})
		}
	}
	slices.SortFunc(live, func(a, b bandCell) int { return a.column.Compare(b.column) })
	var text []byte
	var at space.Point // the column that the next digit would stand for
	for i := 0; i < len(live); {
		column, rows := live[i].column, 0
		for ; i < len(live) && live[i].column == column; i++ {
			rows |= live[i].rowBit
		}
		text = appendGap(text, at, column)
		text = append(text, codeDigits[rows])
		at = column
		at[0]++
	}
	return string(text)
}

// appendGap spells the way from one column to a later one.
func appendGap(text []byte, from, to space.Point) []byte {
	for axis := space.MaxDims - 1; axis > 0; axis-- {
		for ; from[axis] < to[axis]; from[axis]++ {
			text = append(text, codeMarks[axis-1])
			clear(from[:axis])
		}
	}
	gap := to[0] - from[0]
	for ; gap > maxLongGap; gap -= maxLongGap {
		text = append(text, "yz"...)
	}
	if gap >= minLongGap {
		return append(text, 'y', codeDigits[gap-minLongGap])
	}
	return append(text, shortGaps[gap]...)
}

// DecodeCode returns the cells of an apgcode. A code states no rule or position.
func DecodeCode(code string) (*Pattern, error) {
	match := apgcode.FindStringSubmatch(code)
	if match == nil || len(code) > maxCodeLength {
		return nil, fmt.Errorf("%q is not an apgcode such as xq4_153", brief(code))
	}
	statedDims, layers := match[1], strings.Split(match[2], "_")
	dims, mostLayers := 2, 1
	if statedDims != "" { // only our extension states them
		dims, mostLayers = int(statedDims[0]-'0'), maxCodeLayers
	}
	if len(layers) > mostLayers {
		return nil, errors.New("the code has layers that Voxlife did not write, and their meaning is not known")
	}
	cells := space.NewCells(dims)
	for digit, layer := range layers {
		if err := decodeLayer(cells, layer, 1<<digit); err != nil {
			return nil, fmt.Errorf("the code %q %w", brief(code), err)
		}
	}
	return (&Pattern{Name: code}).unplaced(cells), nil
}

// decodeLayer sets a bit in the state of each cell that a layer spells.
func decodeLayer(cells *space.Cells, layer string, stateBit uint8) error {
	var column space.Point // y counts bands
	for i := 0; i < len(layer); i++ {
		c := layer[i]
		axis := strings.IndexByte(codeMarks, c) + 1
		switch {
		case axis > 0:
			column[axis]++
			clear(column[:axis])
		case c == 'w':
			column[0] += 2
		case c == 'x':
			column[0] += 3
		case c == 'y':
			i++
			if i == len(layer) || digitValue(layer[i]) < 0 {
				return errors.New("has a y with no length after it")
			}
			column[0] += minLongGap + digitValue(layer[i])
		default:
			if err := drawColumn(cells, column, digitValue(c), stateBit); err != nil {
				return err
			}
			column[0]++
		}
	}
	return nil
}

// digitValue returns -1 for what is no digit.
func digitValue(c byte) int64 { return int64(strings.IndexByte(codeDigits, c)) }

func drawColumn(cells *space.Cells, column space.Point, rows int64, stateBit uint8) error {
	for row := range int64(bandRows) {
		if rows>>row&1 == 0 {
			continue
		}
		at := column
		at[1] = bandRows*column[1] + row
		if !space.Infinite(cells.Dims()).Box().Contains(at) {
			return fmt.Errorf("has more than its %d axes", cells.Dims())
		}
		cells.Set(at, cells.At(at)|stateBit)
	}
	return nil
}
