package patterns

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

const (
	codeDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	// codeMarks[a-1] moves on along axis a: by a band of five rows for y, and by one for the rest.
	codeMarks = "z.-+="
)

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
	type column struct {
		at   space.Point // y counts bands
		bits int
	}
	var layers []string
	for digit := 0; slices.ContainsFunc(cells, func(c Cell) bool { return c.State>>digit != 0 }); digit++ {
		columns := make([]column, 0, len(cells))
		for _, c := range cells {
			if c.State>>digit&1 == 1 {
				bit := c.At[1] % 5
				c.At[1] /= 5
				columns = append(columns, column{c.At, 1 << bit})
			}
		}
		slices.SortFunc(columns, func(a, b column) int { return a.at.Compare(b.at) })
		var text []byte
		var at space.Point
		for i := 0; i < len(columns); at[0]++ {
			next, bits := columns[i].at, 0
			for ; i < len(columns) && columns[i].at == next; i++ {
				bits |= columns[i].bits
			}
			text, at = append(appendGap(text, at, next), codeDigits[bits]), next
		}
		layers = append(layers, string(text))
	}
	return strings.Join(layers, "_")
}

func appendGap(text []byte, from, to space.Point) []byte {
	for axis := space.MaxDims - 1; axis > 0; axis-- {
		for ; from[axis] < to[axis]; from[axis]++ {
			text = append(text, codeMarks[axis-1])
			clear(from[:axis])
		}
	}
	gap := to[0] - from[0]
	for ; gap > 39; gap -= 39 {
		text = append(text, "yz"...)
	}
	if gap >= 4 {
		return append(text, 'y', codeDigits[gap-4])
	}
	return append(text, []string{"", "0", "w", "x"}[gap]...)
}

// DecodeCode returns the cells of an apgcode. A code states no rule or position.
func DecodeCode(code string) (*Pattern, error) {
	match := apgcode.FindStringSubmatch(code)
	if match == nil || len(code) > 1<<16 {
		return nil, fmt.Errorf("%q is not an apgcode such as xq4_153", brief(code))
	}
	cells := space.NewCells(2)
	if match[1] != "" {
		cells = space.NewCells(int(match[1][0] - '0'))
	}
	layers := strings.Split(match[2], "_")
	if len(layers) > 8 || len(layers) > 1 && match[1] == "" {
		return nil, errors.New("the code has layers that Voxlife did not write, and their meaning is not known")
	}
	for digit, layer := range layers {
		if err := decodeLayer(cells, layer, 1<<digit); err != nil {
			return nil, fmt.Errorf("the code %q %w", brief(code), err)
		}
	}
	return (&Pattern{Name: code}).unplaced(cells), nil
}

func decodeLayer(cells *space.Cells, layer string, stateBit uint8) error {
	var at space.Point
	for i := 0; i < len(layer); i++ {
		switch value, axis := strings.IndexByte(codeDigits, layer[i]), strings.IndexByte(codeMarks, layer[i])+1; {
		case axis > 0:
			at[axis]++
			clear(at[:axis])
		case layer[i] == 'y':
			if i++; i == len(layer) || !strings.Contains(codeDigits, layer[i:i+1]) {
				return errors.New("has a y with no length after it")
			}
			at[0] += 4 + int64(strings.IndexByte(codeDigits, layer[i]))
		case value >= 32:
			at[0] += int64(value) - 30
		default:
			for row := range int64(5) {
				p := at
				if p[1] = 5*at[1] + row; value>>row&1 == 0 {
					continue
				}
				if !space.Infinite(cells.Dims()).Box().Contains(p) {
					return fmt.Errorf("has more than its %d axes", cells.Dims())
				}
				cells.Set(p, cells.At(p)|stateBit)
			}
			at[0]++
		}
	}
	return nil
}
