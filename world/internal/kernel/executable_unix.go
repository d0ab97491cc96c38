//go:build amd64 && unix

package kernel

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// executable is machine code, unmapped once nothing refers to it.
type executable struct{ bytes []byte }

// makeExecutable never has memory both writable and executable. It fails where the system forbids new code.
func makeExecutable(code []byte) (*executable, error) {
	memory, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	result := &executable{memory}
	runtime.AddCleanup(result, func(memory []byte) { _ = unix.Munmap(memory) }, memory)
	copy(memory, code)
	return result, unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC)
}
