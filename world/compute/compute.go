// Package compute says what the gpu engine needs of a graphics card, so that package world imports no OpenGL.
// Package render3d/card has the device to hand in.
package compute

import "unique"

// A Device runs the compute shaders of OpenGL 4.3. Many goroutines may use it, and its calls take effect in order.
// After an error from Write, Read or Run, its buffers may hold anything.
type Device interface {
	// Open readies the device if it is not yet, and returns the most words that a buffer may have.
	Open() (mostWords int, err error)
	// NewBuffer returns a buffer of zeros.
	NewBuffer(words int) (Buffer, error)
	Free(buffer Buffer)
	// Write copies words into a buffer, from one of its words on.
	Write(buffer Buffer, at int, words []uint32) error
	// Read fills words from the start of a buffer.
	Read(buffer Buffer, words []uint32) error
	// Run returns once the dispatches are done. Each sees what those before it wrote.
	Run(dispatches []Dispatch) error
}

// A Buffer names an array of words on a device.
type Buffer uint32

// A Dispatch is one run of a shader.
type Dispatch struct {
	// Shader is the whole source, which the device compiles when it first meets it.
	Shader unique.Handle[string]
	// Buffers are the shader's storage blocks, by binding.
	Buffers []Buffer
	// Numbers is the shader's one uniform: an array of uint at location 0.
	Numbers []uint32
	// Groups is how many work groups there are, all along x.
	Groups int
}
