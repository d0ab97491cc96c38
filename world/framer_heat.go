package world

import (
	"slices"

	"github.com/voxlife/voxlife/world/space"
)

// Every digit of [space.MaxHeat] is 1. So in a chunk with no trails whose cells are all young, the planes from
// youngDigits up are just its live cells, and share their memory. A chaotic world has little else.
const heatDigits, youngDigits = 6, 3

// heat cools the last frame's heat by the generations since, and heats the cells
// that were born or died. It returns nil once all is cold. before may be nil, and so may the memory for the low digits.
func heat(cells *space.Grid, before *space.Chunk, elapsed int64, window *space.Window, low planes) *space.Grid {
	live := cells.Occupied().Words
	if low == nil {
		low = newPlanes(youngDigits, len(live))
	}
	digits := [heatDigits][]uint64{low[0], low[1], low[2], live, live, live}
	mayStayYoung := window.NoTrails && elapsed == 1 && before != nil && isYoung(before.Heat)
	if !mayStayYoung || !ageByOne(low, live, before.Heat) {
		high := newPlanes(heatDigits-youngDigits, len(live))
		cool(slices.Concat(low, high), live, before, elapsed, !window.NoTrails)
		differsFromLive := func(plane []uint64) bool { return !slices.Equal(plane, live) }
		if !window.NoTrails || slices.ContainsFunc(high, differsFromLive) {
			copy(digits[youngDigits:], high)
		}
	}
	layer := space.GridOf(cells.Box(), digits[:]...)
	if layer.Empty() {
		return nil
	}
	return layer
}

func isYoung(heat *space.Grid) bool {
	return heat != nil && &heat.Plane(youngDigits).Words[0] == &heat.Plane(heatDigits - 1).Words[0]
}

// ageByOne writes the low digits of the heat that follows a young chunk's, and reports whether that is young too.
func ageByOne(low planes, live []uint64, before *space.Grid) bool {
	n := len(live)
	wasLive := before.Plane(youngDigits).Words[:n]
	ones, twos, fours := before.Plane(0).Words[:n], before.Plane(1).Words[:n], before.Plane(2).Words[:n]
	newOnes, newTwos, newFours := low[0][:n], low[1][:n], low[2][:n]
	var tooOld uint64
	for i, isLive := range live {
		// A survivor's age has the digits that its heat lacks. This adds 1 to it.
		survives := isLive & wasLive[i]
		age1, age2, age4 := survives&^ones[i], survives&^twos[i], survives&^fours[i]
		carry := age1 & age2
		newOnes[i] = isLive ^ survives ^ age1
		newTwos[i] = isLive ^ age2 ^ age1
		newFours[i] = isLive ^ age4 ^ carry
		tooOld |= age4 & carry
	}
	return tooOld == 0
}

// cool writes every digit of the heat that follows any chunk's.
func cool(digits planes, live []uint64, before *space.Chunk, elapsed int64, hasTrails bool) {
	n := len(live)
	// hot has the cells that are to have the most heat, and kept those that keep what cooling leaves them.
	hot, kept := slices.Clone(live), make([]uint64, n)
	if before != nil && elapsed >= 0 {
		for i, wasLive := range before.Cells.Occupied().Words[:n] {
			hot[i] = live[i] ^ wasLive
			kept[i] = ^hot[i]
		}
	}
	for i, isLive := range live {
		if !hasTrails || elapsed == 0 { // a cell that goes with no generation passing did not die
			hot[i] &= isLive
		}
		if !hasTrails {
			kept[i] &= isLive
		}
	}
	if before != nil && before.Heat != nil && elapsed >= 0 && elapsed < space.MaxHeat {
		for i, isBelowZero := range subtract(digits, before.Heat, elapsed) {
			kept[i] &^= isBelowZero
		}
	}
	for _, plane := range digits {
		for i := range plane[:n] {
			plane[i] = plane[i]&kept[i] | hot[i]
		}
	}
}

// subtract takes a number from the heat of every cell, a binary digit at a time. It returns those that go below 0.
func subtract(difference planes, from *space.Grid, number int64) (borrows []uint64) {
	borrows = make([]uint64, len(from.Plane(0).Words))
	for digit, plane := range difference {
		less := -uint64(number >> digit & 1)
		values := from.Plane(digit).Words[:len(borrows)]
		plane = plane[:len(borrows)]
		for i, borrow := range borrows {
			plane[i] = values[i] ^ less ^ borrow
			borrows[i] = ^values[i]&(less|borrow) | less&borrow
		}
	}
	return borrows
}
