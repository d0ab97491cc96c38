//go:build cgo

package card

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"sync"
	"unique"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/voxlife/voxlife/render3d/display"
	"github.com/voxlife/voxlife/render3d/internal/binding"
	"github.com/voxlife/voxlife/world/compute"
)

const (
	wordBytes = 4
	// keptPrograms is enough for the worlds that are open, and bounds what a long evening of rules leaves behind.
	keptPrograms = 64
)

// A device does all its work on one thread, which lasts for as long as the process.
type device struct {
	open  func() (int, error)
	calls chan func()
	// programs is for that thread alone.
	programs map[unique.Handle[string]]uint32
}

// New returns a device, which is opened when a world first needs it.
// Where there is no EGL, that world must be made on the main thread, or else after [display.ReserveCompute].
func New() compute.Device {
	d := &device{calls: make(chan func()), programs: map[unique.Handle[string]]uint32{}}
	d.open = sync.OnceValues(d.start)
	return d
}

func (d *device) Open() (mostWords int, err error) { return d.open() }

func (d *device) start() (mostWords int, err error) {
	display.ReserveCompute()
	opened := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		mostWords, err = openContext()
		isOpen := err == nil
		close(opened)
		for isOpen {
			(<-d.calls)()
		}
	}()
	<-opened
	return mostWords, err
}

func openContext() (mostWords int, err error) {
	context, err := display.Compute()
	if err != nil {
		return 0, err
	}
	if err := binding.Load(context.Lookup); err != nil {
		context.Close()
		return 0, fmt.Errorf("the graphics driver lacks %w", err)
	}
	var mostBytes int64
	gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &mostBytes)
	return int(min(mostBytes, math.MaxInt32) / wordBytes), binding.Err()
}

// do runs work on the device's thread, and returns its error or else the driver's.
func (d *device) do(work func() error) error {
	if _, err := d.open(); err != nil {
		return err
	}
	outcome := make(chan error)
	d.calls <- func() {
		err := work()
		outcome <- cmp.Or(binding.Err(), err) // a lost context also fails to compile, and gives the better reason
	}
	return <-outcome
}

func (d *device) NewBuffer(words int) (compute.Buffer, error) {
	var buffer uint32
	err := d.do(func() error {
		gl.GenBuffers(1, &buffer)
		gl.BindBuffer(gl.SHADER_STORAGE_BUFFER, buffer)
		gl.BufferData(gl.SHADER_STORAGE_BUFFER, wordBytes*words, nil, gl.DYNAMIC_COPY)
		gl.ClearBufferData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		return nil
	})
	if err != nil {
		d.Free(compute.Buffer(buffer))
		return 0, err
	}
	return compute.Buffer(buffer), nil
}

func (d *device) Free(buffer compute.Buffer) {
	_ = d.do(func() error { // a device that has failed has nothing to give back
		gl.DeleteBuffers(1, new(uint32(buffer)))
		return nil
	})
}

func (d *device) Write(buffer compute.Buffer, at int, words []uint32) error {
	return d.do(func() error {
		gl.BindBuffer(gl.SHADER_STORAGE_BUFFER, uint32(buffer))
		gl.BufferSubData(gl.SHADER_STORAGE_BUFFER, wordBytes*at, wordBytes*len(words), gl.Ptr(words))
		return nil
	})
}

func (d *device) Read(buffer compute.Buffer, words []uint32) error {
	return d.do(func() error {
		gl.BindBuffer(gl.SHADER_STORAGE_BUFFER, uint32(buffer))
		gl.GetBufferSubData(gl.SHADER_STORAGE_BUFFER, 0, wordBytes*len(words), gl.Ptr(words))
		return nil
	})
}

func (d *device) Run(dispatches []compute.Dispatch) error {
	return d.do(func() error {
		for _, dispatch := range dispatches {
			if err := d.use(dispatch.Shader); err != nil {
				return err
			}
			for index, buffer := range dispatch.Buffers {
				gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, uint32(index), uint32(buffer))
			}
			gl.Uniform1uiv(0, int32(len(dispatch.Numbers)), &dispatch.Numbers[0])
			gl.DispatchCompute(uint32(dispatch.Groups), 1, 1)
			gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT)
		}
		gl.MemoryBarrier(gl.BUFFER_UPDATE_BARRIER_BIT)
		gl.Finish()
		return nil
	})
}

// use makes a shader the current one, and compiles it the first time.
func (d *device) use(shader unique.Handle[string]) error {
	program, known := d.programs[shader]
	if !known {
		var err error
		program, err = binding.Link(binding.Shader{Stage: gl.COMPUTE_SHADER, Source: shader.Value()})
		if err != nil {
			return fmt.Errorf("the graphics driver refused a compute shader: %w", err)
		}
		d.makeRoom()
		d.programs[shader] = program
	}
	gl.UseProgram(program)
	return nil
}

func (d *device) makeRoom() {
	if len(d.programs) < keptPrograms {
		return
	}
	for _, program := range d.programs {
		gl.DeleteProgram(program)
	}
	clear(d.programs)
}
