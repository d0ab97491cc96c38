// Package sparse is the engine for small patterns in infinite space, such as the soups of a search. It costs next to
// nothing to start, steps only the layers near a change, and makes several generations at each visit to a tile.
// It has one thread, and is slower than bits on anything large.
//
// A tile is one word wide. Its cells leave a margin free at both ends of the word, and in 3D of each layer too.
// A layer is a row in 2D, and an x-y sheet in 3D. A round of up to margin generations has three parts:
//
//  1. Waking: what changed in the last round makes the layers within the margin of it due.
//  2. Gathering: each tile that is due copies those layers to its work, and fills the margins from its neighbors.
//  3. Stepping: the work is stepped as if it were alone. Errors creep in from its edges by a cell a generation,
//     and so never reach the tile's own cells, which the last generation writes back.
//
// Invariant: a layer that is not due is the same again after a round as long as the last. So whatever repeats in
// that time rests, and when the length of a round changes, all cells count as changed.
package sparse
