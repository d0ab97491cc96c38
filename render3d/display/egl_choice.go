//go:build cgo && linux

package display

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"
)

// A deviceKind is one way for EGL to draw. They are listed in the order in which they are tried.
type deviceKind int

const (
	hardwareDevice deviceKind = iota
	// defaultDevice is Mesa's own pick, through its surfaceless platform. That is a software renderer
	// wherever the graphics card has another vendor's driver.
	defaultDevice
	softwareDevice
)

type eglDevice struct {
	kind   deviceKind
	handle unsafe.Pointer // nil for the default device
}

// kindOf tells a listed device's kind from its extensions.
func kindOf(extensions string) deviceKind {
	if slices.Contains(strings.Fields(extensions), "EGL_MESA_device_software") {
		return softwareDevice
	}
	return hardwareDevice
}

// byPreference returns the listed devices and the default one, best first. Mesa's pick comes before all others
// if the user has steered it through the environment.
func byPreference(listed []eglDevice, getenv func(string) string) []eglDevice {
	devices := slices.Clone(listed)
	mesasPick := eglDevice{kind: defaultDevice}
	steered := getenv("DRI_PRIME") != "" || isOn(getenv("LIBGL_ALWAYS_SOFTWARE"))
	if !steered {
		devices = append(devices, mesasPick)
	}
	slices.SortStableFunc(devices, func(a, b eglDevice) int { return cmp.Compare(a.kind, b.kind) })
	if steered {
		devices = slices.Insert(devices, 0, mesasPick)
	}
	return devices
}

// isOn reads a switch as Mesa does.
func isOn(value string) bool {
	return slices.Contains([]string{"1", "y", "yes", "t", "true"}, strings.ToLower(value))
}

// An opener returns a current context on a device and the name of its renderer, or nil.
type opener func(eglDevice) (context *Context, renderer string)

// openFirst returns a context on the first device that works, or nil.
func openFirst(devices []eglDevice, open opener) *Context {
	for _, device := range devices {
		context, renderer := open(device)
		if context == nil {
			continue
		}
		// Mesa draws in software for a card that it has no driver for, and the next card may do better.
		emulated := strings.Contains(renderer, "llvmpipe") || strings.Contains(renderer, "softpipe")
		if device.kind == hardwareDevice && emulated {
			context.Close()
			continue
		}
		return context
	}
	return nil
}
