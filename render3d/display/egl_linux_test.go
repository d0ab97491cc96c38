//go:build cgo

package display

import (
	"runtime"
	"slices"
	"testing"
	"unsafe"
)

func fakeDevice(kind deviceKind) eglDevice { return eglDevice{kind, unsafe.Pointer(new(int))} }

func TestDevicesAreTriedHardwareFirst(t *testing.T) {
	software := fakeDevice(kindOf("EGL_MESA_device_software EGL_EXT_device_drm_render_node"))
	first, second := fakeDevice(kindOf("EGL_NV_device_cuda EGL_EXT_device_drm")), fakeDevice(kindOf(""))
	mesasPick := eglDevice{kind: defaultDevice}
	for _, c := range []struct {
		variable, value string
		want            []eglDevice
	}{
		{"", "", []eglDevice{first, second, mesasPick, software}},
		{"LIBGL_ALWAYS_SOFTWARE", "0", []eglDevice{first, second, mesasPick, software}},
		{"LIBGL_ALWAYS_SOFTWARE", "true", []eglDevice{mesasPick, first, second, software}},
		{"DRI_PRIME", "1", []eglDevice{mesasPick, first, second, software}},
	} {
		environment := map[string]string{c.variable: c.value}
		got := byPreference([]eglDevice{software, first, second}, func(name string) string { return environment[name] })
		if !slices.Equal(got, c.want) {
			t.Errorf("with %s=%s the order is %v, want %v", c.variable, c.value, got, c.want)
		}
	}
}

func TestAFailedOrEmulatedCardIsPassedOver(t *testing.T) {
	broken, emulated, card := fakeDevice(hardwareDevice), fakeDevice(hardwareDevice), fakeDevice(hardwareDevice)
	software := fakeDevice(softwareDevice)
	renderers := map[eglDevice]string{emulated: "llvmpipe (LLVM 15)", card: "NVIDIA RTX", software: "llvmpipe"}
	for _, c := range []struct{ devices, wantOpen []eglDevice }{
		{[]eglDevice{broken, emulated, card, software}, []eglDevice{card}},
		{[]eglDevice{broken, emulated, software}, []eglDevice{software}},
		{[]eglDevice{broken}, nil},
	} {
		var open []eglDevice
		context := openFirst(c.devices, func(device eglDevice) (*Context, string) {
			if device == broken {
				return nil, ""
			}
			open = append(open, device)
			return &Context{Close: func() { open = open[:len(open)-1] }}, renderers[device]
		})
		if !slices.Equal(open, c.wantOpen) || (context == nil) != (c.wantOpen == nil) {
			t.Errorf("of %v, %v are left open, want %v", c.devices, open, c.wantOpen)
		}
	}
}

func TestMesasSoftwareDeviceOpensAfterOneThatFails(t *testing.T) {
	runtime.LockOSThread()
	if !loadEGL() {
		t.Skip("libEGL is not installed")
	}
	listed := listDevices()
	at := slices.IndexFunc(listed, func(device eglDevice) bool { return device.kind == softwareDevice })
	if at < 0 {
		t.Skip("Mesa's software device is not installed")
	}
	// Passed off as a card, the device is opened and then given up, as a card with no driver is.
	devices := []eglDevice{{hardwareDevice, listed[at].handle}, listed[at]}
	var renderers []string
	context := openFirst(devices, func(device eglDevice) (*Context, string) {
		context, renderer := openDevice(device, forDrawing)
		renderers = append(renderers, renderer)
		return context, renderer
	})
	if context == nil {
		t.Fatalf("no context opened; the renderers were %q", renderers)
	}
	defer context.Close()
	if len(renderers) != 2 || renderers[1] == "" || context.Lookup("glDrawArrays") == nil {
		t.Errorf("the renderers were %q", renderers)
	}
}
