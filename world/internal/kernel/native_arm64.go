package kernel

func nativeBackends() []Backend {
	return []Backend{{"neon", gateSet{
		andNEON, orNEON, xorNEON, andNotNEON,
		func(dst, a []uint64, by uint64) { shiftNEON(dst, a, int64(by)) },
		func(dst, a []uint64, by uint64) { shiftNEON(dst, a, -int64(by)) },
	}.load}}
}

//go:noescape
func andNEON(dst, a, b []uint64)

//go:noescape
func orNEON(dst, a, b []uint64)

//go:noescape
func xorNEON(dst, a, b []uint64)

//go:noescape
func andNotNEON(dst, a, b []uint64)

// shiftNEON shifts right when left is negative.
//
//go:noescape
func shiftNEON(dst, a []uint64, left int64)
