//go:build !linux

package engine

// MakeLarge returns a zeroed array.
func MakeLarge[T uint32 | uint64](n int) []T { return make([]T, n) }
