//go:build cgo && !linux

package display

func openEGL() *Context { return nil }
