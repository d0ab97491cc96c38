package convolve

import (
	"os"
	"strings"
)

// chunk is how many cells a kernel takes at a time. Every length that it is given is a multiple of that, and not 0.
const chunk = 64

// endOfList stands in place of an offset after each list of them.
const endOfList = -1

// A tap is one pair of rows, and the weights of the two. Assembly relies on its layout.
type tap struct {
	offset  int32 // in pairs
	weights [2]int16
}

// kernels are the inner loops, for one kind of processor. The portable ones below say what each does.
type kernels struct {
	name string
	// speed is about how many times as fast they are as the portable ones.
	speed     int
	addGroups func(dst, src []int16, length int, lists []int32)
	addPairs  func(dst, src []int16, lists []int32)
	weigh     func(dst []int32, pairs []int16, stride int, lists []tap)
	addPlaces func(dst, src []int32, places []int32)
}

var portable = kernels{"portable", 1, addGroups, addPairs, weigh, addPlaces}

// available lists the kernels that this processor has, fastest first.
func available() []kernels { return append(nativeKernels(), portable) }

var fastest = chooseKernels(os.Getenv("VOXLIFE_KERNEL"))

// chooseKernels returns those for the instructions that a name begins with, as "avx2-jit" does, or else the fastest.
func chooseKernels(name string) kernels {
	for _, k := range available() {
		if strings.HasPrefix(name, k.name) {
			return k
		}
	}
	return available()[0]
}

// addGroups writes length numbers for each list: the sum of those that start at its offsets.
func addGroups(dst, src []int16, length int, lists []int32) {
	clear(dst)
	for _, offset := range lists {
		if offset == endOfList {
			dst = dst[length:]
			continue
		}
		addTo(dst[:length], src[offset:])
	}
}

// addPairs is addGroups for a length of one chunk, and an even number of lists.
// It writes a number for the first of two lists, then one for the second, and so on.
func addPairs(dst, src []int16, lists []int32) {
	clear(dst)
	list := 0
	for _, offset := range lists {
		if offset == endOfList {
			list++
			continue
		}
		pairs := dst[list/2*2*chunk+list%2:]
		for i, value := range src[offset:][:chunk] {
			pairs[2*i] += value
		}
	}
}

// weigh writes a chunk for each list, a stride apart: the sum of the pairs that start at its taps, times their weights.
func weigh(dst []int32, pairs []int16, stride int, lists []tap) {
	var sums [chunk]int32
	for _, t := range lists {
		if t.offset == endOfList {
			copy(dst, sums[:])
			dst, sums = dst[stride:], [chunk]int32{}
			continue
		}
		first, second := int32(t.weights[0]), int32(t.weights[1])
		from := (*[2 * chunk]int16)(pairs[2*t.offset:])
		for i := range sums {
			sums[i] += first*int32(from[2*i]) + second*int32(from[2*i+1])
		}
	}
}

// addPlaces adds the numbers that start at each of some places. There is at least one.
func addPlaces(dst, src []int32, places []int32) {
	for _, place := range places {
		addTo(dst, src[place:])
	}
}

func addTo[N int16 | int32](dst, src []N) {
	for i, value := range src[:len(dst)] {
		dst[i] += value
	}
}
