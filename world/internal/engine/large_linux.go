package engine

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// MakeLarge returns a zeroed array, on huge pages if it is large and the system
// has them. Random access then misses the address cache far less.
func MakeLarge[T uint32 | uint64](n int) []T {
	array := make([]T, n)
	if size := n * int(unsafe.Sizeof(array[0])); size >= 2*hugePage {
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(&array[0])), size)
		skip := int(-uintptr(unsafe.Pointer(&array[0])) % hugePage)
		_ = unix.Madvise(bytes[skip:][:(size-skip)/hugePage*hugePage], unix.MADV_HUGEPAGE) // only advice
	}
	return array
}
