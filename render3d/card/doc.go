// Package card is the graphics card as a [compute.Device], for the gpu engine:
//
//	options := world.Options{Engine: "gpu", Device: card.New()}
//
// It has a thread and an OpenGL 4.3 context of its own, so stepping never holds up a window's drawing.
// The package needs cgo, and is empty without it.
package card
