package convolve

func nativeKernels() []kernels {
	return []kernels{{"neon", 5, addGroupsNEON, addPairsNEON, weighNEON, addPlacesNEON}}
}

//go:noescape
func addGroupsNEON(dst, src []int16, length int, lists []int32)

//go:noescape
func addPairsNEON(dst, src []int16, lists []int32)

//go:noescape
func weighNEON(dst []int32, pairs []int16, stride int, lists []tap)

//go:noescape
func addPlacesNEON(dst, src []int32, places []int32)
