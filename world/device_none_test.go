//go:build !cgo || race

package world

import "github.com/voxlife/voxlife/world/compute"

// Card is nil without cgo, and under the race detector, which would have OpenGL's binding built a second time.
var Card compute.Device
