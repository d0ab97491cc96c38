//go:build cgo && !linux

package display

func loadEGL() bool { return false }

func openEGL(version) *Context { return nil }

// HasCard reports whether EGL lists a graphics card, and this system has no EGL.
func HasCard() bool { return false }
