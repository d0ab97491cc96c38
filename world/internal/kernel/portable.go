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
			dst[i] = word << (by & 63)
		}
	},
	shiftRight: func(dst, a []uint64, by uint64) {
		for i, word := range a[:len(dst)] {
			dst[i] = word >> (by & 63)
		}
	},
}
