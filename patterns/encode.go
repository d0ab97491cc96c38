package patterns

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// A Format is a way to write patterns, with what it can hold.
type Format struct {
	// Suffix ends the names of its files.
	Suffix           string
	MinDims, MaxDims int
	MaxStates        int
	// These say what it keeps besides the cells.
	HasRule, HasPosition, HasGeneration, HasCredits bool

	encode func(w *output, p *Pattern, limit int64) error
}

var formats = []Format{
	{".rle", 1, 6, 256, true, true, true, true, encodeRLE},
	{".rle3", 3, 3, 2, true, true, true, true, encodeRLE3},
	{".cells", 2, 2, 2, false, false, false, true, encodePlaintext},
	{"_106.lif", 2, 2, 2, false, true, false, false, encodeLife106},
	{".lif", 2, 2, 2, true, true, false, true, encodeLife105},
	{".life", 2, 2, 2, true, true, false, true, encodeLife105},
	{".mc", 2, 2, 256, true, true, true, true, encodeMacrocell},
	{".vox", 3, 3, 256, false, false, false, false, encodeVox},
	{".npy", 1, 6, 256, false, false, false, false, encodeNpy},
	{".csv", 1, 6, 256, false, true, false, false, encodeCSV},
	{".vti", 1, 3, 256, false, true, false, false, encodeVTI},
}

// Formats lists the formats that can be written.
func Formats() []Format { return slices.Clone(formats) }

// FormatOf returns the format that a file's name asks for, in any letter case.
func FormatOf(name string) (Format, bool) {
	for _, format := range formats {
		if strings.HasSuffix(strings.ToLower(name), format.Suffix) {
			return format, true
		}
	}
	return Format{}, false
}

// Check says why the format cannot hold the cells of such a world, or is nil.
func (f Format) Check(dims, states int) error {
	switch {
	case dims > f.MaxDims:
		return fmt.Errorf("%s holds at most %d axes and the world has %d; use .rle, .npy or .voxlife", f.Suffix, f.MaxDims, dims)
	case states > f.MaxStates:
		return fmt.Errorf("%s holds two states and the world has %d; use .rle or .voxlife", f.Suffix, states)
	}
	return nil
}

// Encode writes p, whose rule has so many states. It may copy the cells, within limit bytes.
func (f Format) Encode(w io.Writer, p *Pattern, states int, limit int64) error {
	if err := f.Check(p.Dims, states); err != nil {
		return err
	}
	out := &output{buffer: bufio.NewWriterSize(w, 1<<16), states: states}
	if err := f.encode(out, p, limit); err != nil {
		return err
	}
	return out.buffer.Flush()
}

// maxDenseCells bounds the formats that spell out every dead cell.
const maxDenseCells = 1 << 34

// denseBox returns the box that such a format covers: the whole of a bounded
// world, so that all its frames have one shape, or else the box around the cells.
func denseBox(p *Pattern, wholeWorld bool) (space.Box, error) {
	box := p.Cells.Bounds()
	if t := p.Topology; wholeWorld && t.Dims() > 0 && t.Bounded() && t.Box().Volume() <= 1<<31 {
		box = t.Box()
	}
	if box.Empty() {
		return space.Box{}, nil
	}
	if box.Volume() > maxDenseCells {
		return box, fmt.Errorf("the cells span %s, past this format's limit of 2^34 cells; use .rle, .mc or .voxlife", box.Size().Join(p.Dims, "x"))
	}
	return box, nil
}

// encodeDense writes a head, a byte for each cell of a box with x fastest, and a tail.
func encodeDense(w *output, p *Pattern, limit int64, tail string, head func(space.Box)) error {
	box, err := denseBox(p, true)
	if err != nil {
		return err
	}
	cells, err := space.Collect(p.Cells, p.Dims, limit)
	if err != nil {
		return err
	}
	head(box)
	size := box.Size()
	var written int64
	for run := range cells.Runs() {
		var index int64
		for axis := space.MaxDims - 1; axis >= 0; axis-- {
			index = index*size[axis] + run.Start[axis] - box.Min[axis]
		}
		w.repeat(0, index-written)
		w.repeat(run.State, run.Length)
		written = index + run.Length
	}
	w.repeat(0, int64(box.Volume())-written)
	w.write([]byte(tail))
	return nil
}
