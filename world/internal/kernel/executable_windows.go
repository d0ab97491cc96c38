//go:build amd64

package kernel

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// executable is machine code, freed once nothing refers to it.
type executable struct{ bytes []byte }

// makeExecutable never has memory both writable and executable.
// A kernel leaves the stack alone, so it needs no unwind table.
func makeExecutable(code []byte) (*executable, error) {
	size := uintptr(len(code))
	address, err := windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	made := &executable{unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)}
	free := func(address uintptr) { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) }
	runtime.AddCleanup(made, free, address)
	copy(made.bytes, code)
	return made, windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, new(uint32))
}
