package patterns

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

const npyMagic = "\x93NUMPY"

var npyFormat = Format{
	Suffix:  ".npy",
	MinDims: 1, MaxDims: space.MaxDims, MaxStates: maxStates,
	magic:        npyMagic,
	decodeBinary: decodeNpy,
	encode:       encodeNpy,
}

var (
	npyType  = regexp.MustCompile(`'descr':\s*'([<>|=]?)([biuf])([1248])'`)
	npyShape = regexp.MustCompile(`'shape':\s*\(([\d\sL,]*)\)`)
	npyOrder = regexp.MustCompile(`'fortran_order':\s*True`)
)

func readNpyHeader(r io.Reader) (string, error) {
	var lead [12]byte
	if _, err := io.ReadFull(r, lead[:10]); err != nil {
		return "", errCutShort
	}
	if lead[6] > 1 {
		if _, err := io.ReadFull(r, lead[10:]); err != nil {
			return "", errCutShort
		}
	}
	header := make([]byte, min(binary.LittleEndian.Uint32(lead[8:]), 1<<20))
	if _, err := io.ReadFull(r, header); err != nil {
		return "", errCutShort
	}
	return strings.ReplaceAll(string(header), `"`, "'"), nil
}

// parseNpyHeader returns the type of an array's elements, and its shape, which has x last.
func parseNpyHeader(header string) (*npyElements, []int64, error) {
	kind := npyType.FindStringSubmatch(header)
	shape := npyShape.FindStringSubmatch(header)
	isShortFloat := kind != nil && kind[2] == "f" && kind[3] < "4"
	if kind == nil || shape == nil || isShortFloat {
		return nil, nil, errors.New("the array must hold booleans, integers, or 32- or 64-bit floats")
	}
	fields := strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' })
	sizes, err := parsePoint(fields)
	if err != nil || len(fields) == 0 {
		return nil, nil, fmt.Errorf("the array has the shape (%s), and a world has 1 to %d axes within ±2^61",
			brief(shape[1]), space.MaxDims)
	}
	elements := &npyElements{kind: kind[2][0], size: int(kind[3][0] - '0'), bigEndian: kind[1] == ">"}
	return elements, sizes[:len(fields)], nil
}

func decodeNpy(r io.Reader, limit int64) (*Pattern, error) {
	header, err := readNpyHeader(r)
	if err != nil {
		return nil, err
	}
	elements, shape, err := parseNpyHeader(header)
	if err != nil {
		return nil, err
	}
	p := new(Pattern)
	dims := copy(p.Size[:], shape)
	slices.Reverse(p.Size[:dims])

	// sizes starts with the axis that varies fastest in the file.
	sizes := p.Size[:dims]
	fortran := npyOrder.MatchString(header)
	if fortran {
		sizes = shape
	}
	stored := space.BoxOfSize(space.Point{}, sizes...)
	// Only live cells take memory, so an array of any size that can be written is read as a stream.
	if stored.Volume() > maxDenseCells {
		if err := space.CheckMemory("the array", stored.Volume()/8, limit); err != nil {
			return nil, err
		}
	}
	cells := newCanvas(dims, limit)
	for start := range stored.Rows() {
		for ; start[0] < sizes[0]; start[0] += npyBatch {
			states, err := elements.read(r, int(min(npyBatch, sizes[0]-start[0])))
			if err == nil {
				err = cells.addStates(start, states, fortran)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return p.unplaced(cells.Cells), nil
}

// addStates takes consecutive elements of an array, whose axes are in reverse if it is in Fortran's order.
func (c canvas) addStates(start space.Point, states []uint8, fortran bool) error {
	for x := 0; x < len(states); {
		run := space.Run{Start: start.Add(space.Point{int64(x)}), State: states[x]}
		for ; x < len(states) && states[x] == run.State && (run.Length == 0 || !fortran); x++ {
			run.Length++
		}
		if fortran {
			slices.Reverse(run.Start[:c.Dims()])
		}
		if run.State != 0 {
			if err := c.add(run); err != nil {
				return err
			}
		}
	}
	return nil
}

const npyBatch = 4096

type npyElements struct {
	kind      byte
	size      int
	bigEndian bool
	buffer    [8 * npyBatch]byte
}

func (e *npyElements) read(r io.Reader, n int) ([]uint8, error) {
	if _, err := io.ReadFull(r, e.buffer[:n*e.size]); err != nil {
		return nil, errCutShort
	}
	for i := range n {
		var raw [8]byte
		copy(raw[:e.size], e.buffer[i*e.size:])
		if e.bigEndian {
			slices.Reverse(raw[:e.size])
		}
		bits := binary.LittleEndian.Uint64(raw[:])
		value := float64(bits)
		switch {
		case e.kind == 'i':
			value = float64(int64(bits<<(64-8*e.size)) >> (64 - 8*e.size))
		case e.kind == 'f' && e.size == 4:
			value = float64(math.Float32frombits(uint32(bits)))
		case e.kind == 'f':
			value = math.Float64frombits(bits)
		}
		if value < 0 || value > 255 || value != math.Floor(value) {
			return nil, fmt.Errorf("the array holds %v, and a state is a whole number from 0 to 255", value)
		}
		e.buffer[i] = uint8(value)
	}
	return e.buffer[:n], nil
}

func encodeNpy(w *output, p *Pattern, limit int64) error {
	return encodeDense(w, p, limit, "", func(box space.Box) {
		shape, size := "", box.Size()
		for _, n := range slices.Backward(size[:p.Dims]) {
			shape += strconv.FormatInt(n, 10) + ", "
		}
		header := "{'descr': '|u1', 'fortran_order': False, 'shape': (" + strings.TrimSpace(shape) + "), }"
		header += strings.Repeat(" ", 63-(10+len(header))%64) + "\n"
		w.write(binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header))))
		w.write([]byte(header))
	})
}
