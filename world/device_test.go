//go:build cgo && !race

package world

import "github.com/voxlife/voxlife/render3d/card"

// Card is the device of the tests: a graphics card, or Mesa's imitation of one.
var Card = card.New()
