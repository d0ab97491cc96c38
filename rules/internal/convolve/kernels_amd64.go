package convolve

import "golang.org/x/sys/cpu"

func nativeKernels() []kernels {
	var native []kernels
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI {
		native = append(native, kernels{"avx512", 16, addGroupsAVX512, addPairsAVX512, weighAVX512, addPlacesAVX512})
	}
	if cpu.X86.HasAVX2 {
		native = append(native, kernels{"avx2", 10, addGroupsAVX2, addPairsAVX2, weighAVX2, addPlacesAVX2})
	}
	return native
}

//go:noescape
func addGroupsAVX2(dst, src []int16, length int, lists []int32)

//go:noescape
func addPairsAVX2(dst, src []int16, lists []int32)

//go:noescape
func weighAVX2(dst []int32, pairs []int16, stride int, lists []tap)

//go:noescape
func addPlacesAVX2(dst, src []int32, places []int32)

//go:noescape
func addGroupsAVX512(dst, src []int16, length int, lists []int32)

//go:noescape
func addPairsAVX512(dst, src []int16, lists []int32)

//go:noescape
func weighAVX512(dst []int32, pairs []int16, stride int, lists []tap)

//go:noescape
func addPlacesAVX512(dst, src []int32, places []int32)
