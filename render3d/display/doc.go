// Package display gives an OpenGL 3.3 context: a window with its input events, or none at all.
//
// A context belongs to the thread that made it, so the caller must have called
// runtime.LockOSThread; on macOS it must be the main thread. The package needs cgo, and is empty without it.
package display
