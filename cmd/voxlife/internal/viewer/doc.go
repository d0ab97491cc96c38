// Package viewer is the window's loop: input to actions, and frames to the renderer.
// It needs cgo, and is empty without it.
package viewer
