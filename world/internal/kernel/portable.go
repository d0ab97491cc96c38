package kernel

// portableGates is what the assembly gates must equal.
var portableGates = gateSet{
	and: func(dst, a, b []uint64) {
		a, b = a[:len(dst)], b[:len(dst)]
		for i := range dst {
			dst[i] = a[i] & b[i]
		}
	},
	or: func(dst, a, b []uint64) {
		a, b = a[:len(dst)], b[:len(dst)]
		for i := range dst {
			dst[i] = a[i] | b[i]
		}
	},
	xor: func(dst, a, b []uint64) {
		a, b = a[:len(dst)], b[:len(dst)]
		for i := range dst {
			dst[i] = a[i] ^ b[i]
		}
	},
	andNot: func(dst, a, b []uint64) {
		a, b = a[:len(dst)], b[:len(dst)]
		for i := range dst {
			dst[i] = a[i] &^ b[i]
		}
	},
	shiftLeft: func(dst, a []uint64, by uint64) {
		for i, word := range a[:len(dst)] {
			dst[i] = word << by
		}
	},
	shiftRight: func(dst, a []uint64, by uint64) {
		for i, word := range a[:len(dst)] {
			dst[i] = word >> by
		}
	},
}

// The gates that only dice need are in Go on every processor.

func fill(dst []uint64, word uint64) {
	for i := range dst {
		dst[i] = word
	}
}

func add(dst, a, b []uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

func multiplyHalves(dst, a, b []uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = (a[i]>>32)*(b[i]>>32)<<32 | uint64(uint32(a[i])*uint32(b[i]))
	}
}
