package world

import (
	"math/bits"

	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// This file fills the frame of a large volume in which nearly everything has changed. Nothing is worth sharing with
// the last frame then. So the chunks that have one key along x are made together, as a sheet, in one array for each
// plane: y fastest, and then z. That is how a renderer's texture has them, so it can upload a sheet as it is.
//
// A chunk that a later frame shares keeps its whole sheet in memory. But a frame of sheets shares none,
// so no frame holds on to the sheets of more than one.

const (
	// leastChunksInSheets is where a frame starts to take milliseconds.
	leastChunksInSheets = 256
	// Sheets are made while at most one region in keptShare is as it was.
	keptShare = 8
)

// regionHashes has a hash of each region's version, and of the part of it that a window shows.
type regionHashes map[uint64]struct{}

// keysForSheets returns the keys of the frame's chunks, if it is to be made in sheets.
func (f *Framer) keysForSheets(w *World, frame *space.Frame) (keys space.Box, hashes regionHashes, inSheets bool) {
	window := &frame.Window
	hasTrails := window.Heat && !window.NoTrails // which may lie where no region does
	if window.Shown != 3 || hasTrails || chunkKeys(window, window.Box).Volume() < leastChunksInSheets {
		return keys, nil, false
	}
	hashes = make(regionHashes, len(f.regions))
	around, volume, kept := space.NoBox(), 0.0, 0
	for region, hash := range shownRegions(w, window) {
		around = around.Union(region)
		volume += region.Volume()
		hashes[hash] = struct{}{}
		if _, isKept := f.regions[hash]; isKept {
			kept++
		}
	}
	keys = chunkKeys(window, around)
	isDense := keys.Volume() >= leastChunksInSheets && 2*volume >= around.Volume()
	hasMovedOn := f.engine == w.engine && f.generation != w.generation
	fewKept := kept*keptShare <= len(hashes)
	return keys, hashes, isDense && hasMovedOn && fewKept
}

// fillInSheets gives a frame a chunk for each of a box of keys that has cells.
func (f *Framer) fillInSheets(w *World, frame *space.Frame, keys space.Box) {
	sheetKeys := func(sheet int) space.Box {
		box := keys
		box.Min[0] += int64(sheet)
		box.Max[0] = box.Min[0]
		return box
	}
	sheets := make([][]keyedChunk, keys.Size()[0])
	team := engine.Team{Do: func(_, i int) { sheets[i] = f.sheet(w, frame, sheetKeys(i)) }}
	team.Run(w.options.Threads, len(sheets))
	for _, sheet := range sheets {
		for i := range sheet {
			frame.Chunks[sheet[i].key] = &sheet[i].Chunk
		}
	}
}

type keyedChunk struct {
	key space.Point
	space.Chunk
}

func (f *Framer) sheet(w *World, frame *space.Frame, keys space.Box) []keyedChunk {
	window, count := &frame.Window, int(keys.Volume())
	words := int(frame.Lattice.Side[1] * frame.Lattice.Side[2])
	cells := newPlanes(bits.Len(uint(frame.States-1)), count*words)
	var young planes
	if window.Heat {
		young = newPlanes(youngDigits, count*words)
	}
	chunks := make([]keyedChunk, 0, count)
	// An engine reads a band of chunks along y in long runs, which memory serves far more quickly than short ones.
	bandPlanes := newPlanes(len(cells), int(keys.Size()[1])*words)
	var band *space.Grid
	for key := range keys.Points() {
		box := frame.Lattice.Box(key)
		if key[1] == keys.Min[1] {
			last := frame.Lattice.Box(space.Point{key[0], keys.Max[1], key[2]})
			band = space.GridOf(box.Union(last), bandPlanes...)
			band.Clear()
			readShownInto(band, w, window)
		}
		chunk := space.Chunk{Cells: space.GridOf(box, cells...)}
		chunk.Cells.Paste(band)
		if window.Heat {
			chunk.Heat = heat(chunk.Cells, f.last.Chunks[key], w.generation-f.generation, window, young)
		}
		if chunk.Heat != nil || !chunk.Cells.Empty() {
			chunks = append(chunks, keyedChunk{key, chunk})
		}
		cells.skip(words)
		young.skip(words)
	}
	return chunks
}

// planes are words that are 0 until they are used, for each binary digit.
type planes [][]uint64

func newPlanes(digits, words int) planes {
	p := make(planes, digits)
	for digit := range p {
		p[digit] = make([]uint64, words)
	}
	return p
}

func (p planes) skip(words int) {
	for digit := range p {
		p[digit] = p[digit][words:]
	}
}
