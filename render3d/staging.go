//go:build cgo

package render3d

import "slices"

// staging is memory in which the rows of chunks are laid end to end, until the driver has taken them.
type staging struct{ words []uint64 }

// A sheet is one array in which a frame has laid the rows of many chunks, and a stray is a chunk that lies elsewhere.
// A sheet is sent as it is, and then set right a chunk at a time, if at most one chunk in strayShare is a stray.
const strayShare = 8

// endToEnd returns the rows of some chunks as one array, but for the strays that it lists. Nil rows are zeros.
// When nearly all of a world has changed, its frame is made in such arrays, and then nothing is copied.
func (s *staging) endToEnd(rows [][]uint64) (texels []uint64, strays []int) {
	length := len(rows) * chunkWords
	if cap(rows[0]) < length {
		return s.copyOf(rows), nil
	}
	sheet := rows[0][:length]
	for i := range rows {
		if rows[i] == nil || &rows[i][0] != &sheet[i*chunkWords] {
			strays = append(strays, i)
		}
	}
	if len(strays)*strayShare > len(rows) {
		return s.copyOf(rows), nil
	}
	return sheet, strays
}

func (s *staging) copyOf(rows [][]uint64) []uint64 {
	length := len(rows) * chunkWords
	s.words = slices.Grow(s.words[:0], length)[:length]
	for i := range rows {
		into := s.words[i*chunkWords:][:chunkWords]
		clear(into[copy(into, rows[i]):])
	}
	return s.words
}
