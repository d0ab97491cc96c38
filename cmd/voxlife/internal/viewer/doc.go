// Package viewer is the window's loop: input to actions, and frames to the renderer.
// Opening the window needs cgo.
package viewer
