//go:build cgo

// Package binding loads OpenGL's functions, which are the same for every context of a process.
package binding

import (
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

var (
	mutex  sync.Mutex
	loaded bool
)

// Load finds the functions through lookup, unless they have been found: another thread may be calling them.
func Load(lookup func(name string) unsafe.Pointer) error {
	mutex.Lock()
	defer mutex.Unlock()
	if loaded {
		return nil
	}
	err := gl.InitWithProcAddrFunc(lookup)
	loaded = err == nil
	return err
}
