package rules

import (
	"image"
	"image/color"
)

// Looks are how a rule asks for its states to be drawn. The caller must not change them.
type Looks struct {
	// Colors has that of each state, or is nil. That of state 0 is transparent if the rule leaves the background open.
	Colors []color.RGBA
	// Icons is nil, or square pictures one above another, from that of state 1. The last goes for all later states.
	// An [image.Gray] is a mask for the states' colors. Any other picture is drawn as it is.
	Icons image.Image
	// Continuous says that a state tells how full a cell is, and not what kind of cell it is.
	Continuous bool
}

// LooksOf returns a rule's looks. Most rules have none.
func LooksOf(rule Rule) Looks {
	if dressed, ok := As[interface{ ownLooks() Looks }](rule); ok {
		return dressed.ownLooks()
	}
	return Looks{}
}

// IsContinuous reports whether a rule's states tell how full a cell is.
func IsContinuous(rule Rule) bool { return LooksOf(rule).Continuous }
