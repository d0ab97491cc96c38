package view

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/rules/settings"
)

// A Color is 0xRRGGBB in sRGB.
type Color uint32

// The backgrounds that have names.
const (
	Dark  Color = 0x12151c
	Light Color = 0xf3f1ec
)

// RGB returns the color's parts, from 0 to 1.
func (c Color) RGB() [3]float32 {
	return [3]float32{float32(c>>16&255) / 255, float32(c>>8&255) / 255, float32(c&255) / 255}
}

// Bright reports whether dark ink reads better on the color than light ink.
func (c Color) Bright() bool {
	rgb := c.RGB()
	return 0.3*rgb[0]+0.6*rgb[1]+0.1*rgb[2] > 0.5
}

// String spells the color as a config does.
func (c Color) String() string {
	switch c {
	case Dark:
		return "dark"
	case Light:
		return "light"
	}
	return c.hex()
}

func (c Color) hex() string { return fmt.Sprintf("#%06x", uint32(c)) }

// ColorOf is the inverse of [Color.RGB]. It clamps each part to the range from 0 to 1.
func ColorOf(rgb [3]float32) Color {
	var c Color
	for _, part := range rgb {
		c = c<<8 | Color(min(max(part, 0), 1)*255+0.5)
	}
	return c
}

func readColors(items []string) ([]Color, error) {
	var colors []Color
	for _, item := range items {
		var color Color
		if err := color.read([]string{item}); err != nil {
			return nil, err
		}
		colors = append(colors, color)
	}
	return colors, nil
}

var namedColors = map[string]Color{"dark": Dark, "light": Light, "black": 0x000000, "white": 0xffffff}

func (c *Color) read(items []string) error {
	text := strings.ToLower(strings.Join(items, ","))
	if named, ok := namedColors[text]; ok {
		*c = named
		return nil
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 {
		return fmt.Errorf("%q is not dark, light, or a color such as #3355ff", text)
	}
	*c = Color(value)
	return nil
}

// A Palette is a ramp of colors: a named one, or if Name is "", the user's Own.
type Palette struct {
	Name string
	Own  []Color
}

// Each ramp starts with the color of a young cell in state 1. The first five
// sample Matplotlib's perceptual maps (by van der Walt, Smith, Firing and Nuñez), bright end first.
var ramps = []Palette{
	{"viridis", []Color{0xfde725, 0xaddc30, 0x5ec962, 0x28ae80, 0x21918c, 0x2c728e, 0x3b528b, 0x472d7b}},
	{"magma", []Color{0xfcfdbf, 0xfec287, 0xfb8761, 0xe55064, 0xb5367a, 0x812581, 0x4f127b}},
	{"inferno", []Color{0xfcffa4, 0xf9cb35, 0xf98e09, 0xe45a31, 0xbc3754, 0x8a226a, 0x57106e}},
	{"plasma", []Color{0xf0f921, 0xfdc527, 0xf89540, 0xe66c5c, 0xcc4778, 0xaa2395, 0x7e03a8, 0x4c02a1}},
	{"cividis", []Color{0xfee838, 0xdec958, 0xbcae6c, 0x9b9476, 0x7d7c78, 0x61656f, 0x434e6c, 0x1a386f}},
	{"lagoon", []Color{0xf6e7a8, 0xa4dfae, 0x4fc1b5, 0x2f94b8, 0x3a62ad, 0x453a86}},
	{"coral", []Color{0xffe3c2, 0xffb088, 0xf97c72, 0xd9537f, 0x98448c, 0x553c7d}},
	{"moss", []Color{0xf1eeb0, 0xbcd672, 0x7db556, 0x478f52, 0x2f6853, 0x2b444a}},
	{"ice", []Color{0xffffff, 0xd5ecfa, 0x9ecbf0, 0x6fa0de, 0x5873bd, 0x464a8c}},
	{"ink", []Color{0x1d2433, 0x2f4f7f, 0x4f86b5, 0x9cc0d4}},
	{"clay", []Color{0xf4efe6, 0xd9cfc0, 0xb3a595, 0x82766c}},
}

// PaletteNames lists the named palettes.
func PaletteNames() []string {
	names := make([]string, len(ramps))
	for i, ramp := range ramps {
		names[i] = ramp.Name
	}
	return names
}

// Colors returns the ramp's evenly spaced stops.
func (p Palette) Colors() []Color {
	for _, ramp := range ramps {
		if ramp.Name == p.Name {
			return ramp.Own
		}
	}
	if len(p.Own) == 0 {
		return ramps[0].Own
	}
	return p.Own
}

// At returns the color a share t of the way along the ramp.
func (p Palette) At(t float64) [3]float32 {
	colors := p.Colors()
	whole, fraction := math.Modf(min(max(t, 0), 1) * float64(len(colors)-1))
	from := colors[int(whole)].RGB()
	to := colors[min(int(whole)+1, len(colors)-1)].RGB()
	for i := range from {
		from[i] += (to[i] - from[i]) * float32(fraction)
	}
	return from
}

// String spells the palette as a config does.
func (p Palette) String() string {
	if p.Name != "" {
		return p.Name
	}
	var colors []string
	for _, c := range p.Own {
		colors = append(colors, c.hex())
	}
	return strings.Join(colors, ",")
}

func (p *Palette) read(items []string) error {
	const mostColors = 256
	if len(items) == 0 || len(items) > mostColors {
		return fmt.Errorf("must be a name, or 1 to %d colors", mostColors)
	}
	if len(items) == 1 && items[0][0] != '#' {
		i, err := settings.Choose(items[0], PaletteNames())
		*p = Palette{Name: ramps[i].Name}
		return err
	}
	colors, err := readColors(items)
	*p = Palette{Own: colors}
	return err
}
