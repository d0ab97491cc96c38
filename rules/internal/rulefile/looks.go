package rulefile

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"
)

// As in Golly, a line of these sections that makes no sense, or that is for a state that the rule lacks, is skipped.

// StateNames returns the name of each state, or nil if the file names none. One with no name has its number.
func (f File) StateNames(states int) []string {
	var names []string
	for l := range f.first("NAMES").lines() {
		words := strings.FieldsFunc(l.text, isBlank)
		state, err := strconv.Atoi(words[0])
		// Only a # that stands alone starts a comment here, so that "wire #2" is a name.
		if comment := slices.Index(words, "#"); comment >= 0 {
			words = words[:comment]
		}
		if err != nil || state < 0 || state >= states || len(words) < 2 {
			continue
		}
		for len(names) < states {
			names = append(names, strconv.Itoa(len(names)))
		}
		names[state] = strings.Join(words[1:], " ")
	}
	return names
}

// Colors returns that of each state, or nil if the file gives none. That of state 0 is transparent unless it is given.
func (f File) Colors(states int) []color.RGBA {
	red, yellow := color.RGBA{R: 255, A: 255}, color.RGBA{R: 255, G: 255, A: 255}
	colors := make([]color.RGBA, states)
	fillGradient(colors[1:], red, yellow)
	hasAny := false
	for l := range f.first("COLORS").statements() {
		switch numbers := leadingBytes(l.text); {
		case len(numbers) >= 6:
			fillGradient(colors[1:], opaque(numbers), opaque(numbers[3:]))
		case len(numbers) >= 4 && int(numbers[0]) < states:
			colors[numbers[0]] = opaque(numbers[1:])
		default:
			continue
		}
		hasAny = true
	}
	if !hasAny {
		return nil
	}
	return colors
}

// DoubtfulColor returns an *[Error] for the first line that begins as a color does and is none, or nil.
func (f File) DoubtfulColor() error {
	for l := range f.first("COLORS").lines() {
		beginsAsColor := l.text[0] >= '0' && l.text[0] <= '9'
		if beginsAsColor && len(leadingBytes(l.text)) < 4 {
			return l.errorf("%q is skipped, since a color is a state and three numbers from 0 to 255", brief(l.text))
		}
	}
	return nil
}

// leadingBytes returns the numbers from 0 to 255 that a line begins with.
func leadingBytes(text string) []uint8 {
	var numbers []uint8
	for _, field := range fieldsOf(text, ",#") {
		number, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			break
		}
		numbers = append(numbers, uint8(number))
	}
	return numbers
}

func opaque(parts []uint8) color.RGBA { return color.RGBA{parts[0], parts[1], parts[2], 255} }

func fillGradient(colors []color.RGBA, first, last color.RGBA) {
	steps := cmp.Or(len(colors)-1, 1)
	for i := range colors {
		mix := func(from, to uint8) uint8 { return uint8((int(from)*(steps-i) + int(to)*i + steps/2) / steps) }
		colors[i] = color.RGBA{mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B), 255}
	}
}
