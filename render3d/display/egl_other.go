//go:build cgo && !linux

package display

func loadEGL() bool { return false }

func openEGL(version) *Context { return nil }
