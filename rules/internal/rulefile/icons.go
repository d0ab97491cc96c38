package rulefile

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"
)

// iconSides are the sizes that Golly takes. It skips a set of any other.
var iconSides = []int{7, 15, 31}

// straightQuotes undoes what a word processor does to those around the lines of a set.
var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`)

// Icons returns the largest set: square pictures one above another, from that of state 1. A set that is all gray is an
// [image.Gray], and is a mask for the states' colors. With no icons it is nil. A fault is an *[Error].
func (f File) Icons() (image.Image, error) {
	var quoted []line
	var largest image.Image
	consider := func(set image.Image) {
		if set != nil && (largest == nil || set.Bounds().Dx() > largest.Bounds().Dx()) {
			largest = set
		}
	}
	// Any line that is neither quoted nor a comment ends a set, and so does the section.
	lines := append(slices.Collect(f.first("ICONS").lines()), line{text: "XPM"})
	for _, l := range lines {
		l.text = straightQuotes.Replace(l.text)
		switch l.text[0] {
		case '#', '/':
		case '"':
			l.text, _, _ = strings.Cut(l.text[1:], `"`)
			quoted = append(quoted, l)
		default:
			set, err := readXPM(quoted)
			if fault, isFault := errors.AsType[*Error](err); isFault {
				return nil, &Error{fault.Line, fmt.Errorf("%w; the icons are left out", fault.Err)}
			}
			quoted = nil
			consider(set)
			firstWord := fieldsOf(l.text, "#/")[0]
			consider(drawShape(strings.ToLower(firstWord)))
		}
	}
	return largest, nil
}

// readXPM reads the quoted lines of one set, if there are any.
func readXPM(lines []line) (image.Image, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	head := lines[0]
	var width, height, colors, chars int
	_, err := fmt.Sscan(head.text, &width, &height, &colors, &chars)
	switch {
	case err != nil || min(width, height, colors) < 1 || chars < 1 || chars > 2 || height%width != 0:
		return nil, head.errorf("expected a width, a height that is a multiple of it, a number of colors, and 1 or 2")
	case !slices.Contains(iconSides, width):
		return nil, nil
	case colors >= len(lines) || height > len(lines)-1-colors:
		return nil, head.errorf("the icons need %d colors and %d rows, and have %d lines", colors, height, len(lines)-1)
	}
	palette, err := readPalette(lines[1:][:colors], chars)
	if err != nil {
		return nil, err
	}
	set := image.NewRGBA(image.Rect(0, 0, width, min(height, width*(maxStates-1))))
	for y, l := range lines[1+colors:][:set.Rect.Dy()] {
		if len(l.text) != width*chars {
			return nil, l.errorf("a row of these icons has %d characters, not %d", width*chars, len(l.text))
		}
		for x := range width {
			set.SetRGBA(x, y, palette[l.text[x*chars:][:chars]])
		}
	}
	return asMaskIfGray(set, palette), nil
}

// readPalette reads lines such as "A c #FF8000". Black is transparent.
func readPalette(lines []line, chars int) (map[string]color.RGBA, error) {
	palette := map[string]color.RGBA{}
	for _, l := range lines {
		cut := min(chars, len(l.text))
		_, digits, _ := strings.Cut(l.text[cut:], "#")
		value, err := strconv.ParseUint(digits, 16, 48)
		partBits := 4 * len(digits) / 3
		if err != nil || partBits != 8 && partBits != 16 {
			return nil, l.errorf(`expected a color such as "A c #FF8000", not %q`, brief(l.text))
		}
		part := func(below int) uint8 { return uint8(value >> (partBits*(below+1) - 8)) }
		if value != 0 {
			palette[l.text[:cut]] = color.RGBA{part(2), part(1), part(0), 255}
		}
	}
	return palette, nil
}

func asMaskIfGray(set *image.RGBA, palette map[string]color.RGBA) image.Image {
	for _, c := range palette {
		if c.R != c.G || c.G != c.B {
			return set
		}
	}
	mask := image.NewGray(set.Rect)
	draw.Draw(mask, mask.Rect, set, image.Point{}, draw.Src)
	return mask
}

// shapes has, for each of Golly's ready-made icons, how far outside it a place is. A cell runs from -1 to 1.
var shapes = map[string]func(x, y float64) float64{
	"circles":  func(x, y float64) float64 { return math.Hypot(x, y) - 0.9 },
	"diamonds": func(x, y float64) float64 { return (math.Abs(x) + math.Abs(y) - 1) / math.Sqrt2 },
	// The hexagon leans as the hexagonal neighborhood does.
	"hexagons":  func(x, y float64) float64 { return max(math.Abs(x), math.Abs(y), math.Abs(x-y)) - 0.95 },
	"triangles": func(x, y float64) float64 { return (x - y) / math.Sqrt2 },
}

// drawShape returns the set that has a name, or nil.
func drawShape(name string) image.Image {
	outside := shapes[name]
	if outside == nil {
		return nil
	}
	side := slices.Max(iconSides)
	half := float64(side) / 2
	// Golly's triangles are for four states: the lower half of a cell, the upper half, and both.
	signs := [][]float64{{1}}
	if name == "triangles" {
		signs = [][]float64{{1}, {-1}, {1, -1}}
	}
	mask := image.NewGray(image.Rect(0, 0, side, side*len(signs)))
	for i := range mask.Pix {
		x, y := (float64(i%side)+0.5)/half-1, (float64(i/side%side)+0.5)/half-1
		for _, sign := range signs[i/side/side] {
			cover := min(max(-outside(sign*x, sign*y)*half, 0), 1)
			mask.Pix[i] = max(mask.Pix[i], uint8(255*cover))
		}
	}
	return mask
}
