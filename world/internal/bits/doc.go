// Package bits is the engine for rules of small radius. It keeps a bit per cell in each plane,
// and steps them with a circuit compiled from the rule's graph.
//
// # Parts
//
//	         policies decide, between steps         and act on
//	periodPolicy   how many phases a tile keeps  ─┐
//	grainPolicy    how large tiles are           ─┼─▶  store       the tiles, their links and their memory
//	sweepPolicy    whether any tile may rest     ─┘      ▲  ▲
//	                                                     │  │
//	scheduler   recent tiles ─wake─▶ active tiles ───────┘  │      which tiles must step
//	                 ▲                     │ in runs        │
//	                 └─────────────── stepper's workers ────┘      gather halos, run the kernel, note changes
//
// The policies change only speed and memory. Any of their choices, made between any two steps, gives the same cells.
//
// # Tiles
//
// A tile is one word wide, so a vector of words is that many rows. Before it steps, the planes that neighbors
// see are gathered into three columns, each with a halo of rows from the tiles above and below:
//
//	  West     Center     East
//	┌───────┬─────────┬───────┐
//	│       │  halo   │       │    Along x the kernel shifts bits in from West and East.
//	├───────┼─────────┼───────┤    Along the other axes a neighbor is a word at a fixed distance.
//	│       │the tile │       │    Beyond a twisted edge or a live wall, the halo is filled by seams.
//	├───────┼─────────┼───────┤
//	│       │  halo   │       │
//	└───────┴─────────┴───────┘
//
// While a plane is swept, its tiles need no gathering: see margins.go.
//
// A tile keeps one phase for each generation of a period, which is 2 or 12. A step overwrites the oldest:
//
//	generation   g-1      g     g+1
//	phase        next    now    next   (with a period of 2)
//
// # Invariants
//
//  1. Phase now of every tile is the present generation. A tile that is absent is empty in every phase.
//  2. A step reads only phase now, and writes only phase next of the tile in hand.
//     So workers need no locks, and a generation can be abandoned half made.
//  3. If a tile is not active, its phase next is right already. That is so when it and its halo are as they were
//     a period ago, and phase next was computed from them then. So empty, still and oscillating tiles cost nothing.
//  4. An edit breaks that chain, so an edited tile stays active for a whole period.
//  5. That holds if the rule's time period divides 2, since now is even exactly when the generation is.
//     Under any other rule, a tile is active while it has or sees a cell.
//  6. Bits that are no cell of the world, past its edge or in the gaps between rows, are 0.
package bits
