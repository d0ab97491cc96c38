package gpu

import (
	"fmt"
	"unsafe"

	"github.com/dustin/go-humanize"

	"github.com/voxlife/voxlife/world/compute"
	"github.com/voxlife/voxlife/world/internal/engine"
	"github.com/voxlife/voxlife/world/space"
)

// A pool has the buffers of one machine. They are all asked for first, and made only if all of them fit.
type pool struct {
	device compute.Device
	orders []order
	made   []compute.Buffer
	// bytes is what has been asked for.
	bytes float64
}

// An order is a buffer that is wanted.
type order struct {
	into  *compute.Buffer
	words float64
	// contents is nil for a buffer of zeros.
	contents func() []uint32
}

func (p *pool) order(into *compute.Buffer, words float64) {
	p.orders = append(p.orders, order{into: into, words: max(words, 1)})
	p.bytes += wordBytes * words
}

// orderTable asks for a buffer that is too small to count, and that shaders only read.
func (p *pool) orderTable(into *compute.Buffer, contents func() []uint32) {
	p.orders = append(p.orders, order{into: into, contents: contents})
}

// fill makes the buffers, if they and so many other bytes are within a memory limit.
func (p *pool) fill(otherBytes float64, limit int64) error {
	defer func() { p.orders = nil }() // they would keep the machine from being collected
	if err := space.CheckMemory("the world", p.bytes+otherBytes, limit); err != nil {
		return err
	}
	if err := p.makeAll(); err != nil {
		p.free()
		return engine.DeviceError{Cause: err}
	}
	return nil
}

func (p *pool) makeAll() error {
	mostWords, err := p.device.Open()
	if err != nil {
		return err
	}
	for _, o := range p.orders {
		if o.words > float64(mostWords) {
			return fmt.Errorf("the world needs a buffer of %s, and the graphics driver allows %s",
				humanize.IBytes(uint64(wordBytes*o.words)), humanize.IBytes(uint64(wordBytes*mostWords)))
		}
	}
	for _, o := range p.orders {
		if err := p.make(o); err != nil {
			return err
		}
	}
	return nil
}

func (p *pool) make(o order) (err error) {
	var contents []uint32
	if o.contents != nil {
		contents = o.contents()
	}
	*o.into, err = p.device.NewBuffer(max(int(o.words), len(contents)))
	if err != nil {
		return err
	}
	p.made = append(p.made, *o.into)
	if contents == nil {
		return nil
	}
	return p.device.Write(*o.into, 0, contents)
}

func (p *pool) free() {
	for _, buffer := range p.made {
		p.device.Free(buffer)
	}
	p.made = nil
}

// halves returns the same memory as the device's words. Every processor that has such a device is little-endian.
func halves(words []uint64) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(words))), 2*len(words))
}
