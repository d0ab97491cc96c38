package patterns

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

// formats is all that the program knows of pattern files. Messages list them in this order, and where two readers
// match a text on equally strong evidence, the earlier takes it.
var formats = []Format{
	rleFormat,
	rle3Format,
	plaintextFormat,
	life106Format,
	life105Format(".lif"),
	life105Format(".life"),
	macrocellFormat,
	voxFormat,
	npyFormat,
	csvFormat,
	catalogFormat,
	vtiFormat,
	mcellFormat,
	leniaFormat,
	ruleFileFormat,
}

// maxStates is as many as a cell can have.
const maxStates = 256

// A Format is a kind of pattern file: how it is recognized, read and written, and what it can hold.
type Format struct {
	// Suffix ends the names of its files.
	Suffix           string
	MinDims, MaxDims int
	MaxStates        int
	// These say what it keeps besides the cells.
	HasRule, HasPosition, HasGeneration, HasCredits bool
	// HasRuleText says that it keeps [Pattern.RuleText].
	HasRuleText bool
	// HasTree says that it stores shared nodes, so that a [space.Tree] should be given to it unexpanded.
	HasTree bool

	// A binary format is known by the magic that it starts with, and is read by decodeBinary.
	magic        string
	decodeBinary func(r io.Reader, limit int64) (*Pattern, error)
	// A text format has a reader for each way in which it may be known.
	readers []reader
	// refusal, if set, is the answer to a file that the readers match. They then need no decoder.
	refusal error

	// encode is nil for a format that is only read.
	encode func(w *output, p *Pattern, limit int64) error
	// topology and warnings are optional. See [Format.StatedTopology] and [Format.Warnings].
	topology func(p *Pattern) space.Topology
	warnings func(name string, p *Pattern) []string
}

// Formats lists the formats that can be written.
func Formats() []Format {
	return slices.DeleteFunc(slices.Clone(formats), func(f Format) bool { return f.encode == nil })
}

// ReadSuffixes lists the usual endings of the files that [Decode] reads, though it goes by their content.
func ReadSuffixes() []string {
	var suffixes []string
	for _, format := range formats {
		hasDecoder := format.decodeBinary != nil || len(format.readers) > 0
		if hasDecoder && format.refusal == nil {
			suffixes = append(suffixes, format.Suffix)
		}
	}
	return suffixes
}

// FormatOf returns the format that a file's name asks for, in any letter case. It is one of [Formats].
func FormatOf(name string) (Format, bool) {
	name = strings.ToLower(name)
	var best Format
	for _, format := range Formats() {
		// The longest suffix wins, as _106.lif does over .lif.
		if strings.HasSuffix(name, format.Suffix) && len(format.Suffix) > len(best.Suffix) {
			best = format
		}
	}
	return best, best.Suffix != ""
}

// Check says why the format cannot hold the cells of such a world, or is nil.
func (f Format) Check(dims, states int) error {
	if dims > f.MaxDims {
		return fmt.Errorf("%s holds at most %d axes and the world has %d; use .rle, .npy or .voxlife",
			f.Suffix, f.MaxDims, dims)
	}
	if states > f.MaxStates {
		held := strconv.Itoa(f.MaxStates)
		if f.MaxStates == 2 {
			held = "two"
		}
		return fmt.Errorf("%s holds %s states and the world has %d; use .rle or .voxlife", f.Suffix, held, states)
	}
	return nil
}

// StatedTopology returns the topology that a file of p would state, which need not be p's own.
// If the format has no place for one but the suffix of its rule, ok is false.
func (f Format) StatedTopology(p *Pattern) (topology space.Topology, ok bool) {
	if f.topology == nil {
		return space.Topology{}, false
	}
	return f.topology(p), true
}

// Warnings says what would keep other programs from opening a file of p, which it calls name.
func (f Format) Warnings(name string, p *Pattern) []string {
	if f.warnings == nil {
		return nil
	}
	return f.warnings(name, p)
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
