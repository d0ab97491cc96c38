//go:build cgo

package display

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

enum {
	EGL_NONE = 0x3038,
	EGL_EXTENSIONS = 0x3055,
	EGL_OPENGL_API = 0x30A2,
	EGL_CONTEXT_MAJOR_VERSION = 0x3098,
	EGL_CONTEXT_MINOR_VERSION = 0x30FB,
	EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD,
	EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 1,
	EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY = 0x31BD,
	EGL_LOSE_CONTEXT_ON_RESET = 0x31BF,
	EGL_PLATFORM_DEVICE = 0x313F,
	EGL_PLATFORM_SURFACELESS = 0x31DD,
	GL_RENDERER = 0x1F01,
};

// EGL is opened at run time, so that neither building nor the window needs it.
static void *(*procAddress)(const char *);

static int loadEGL(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
	procAddress = library ? dlsym(library, "eglGetProcAddress") : 0;
	return procAddress != 0;
}

static void *lookUp(const char *name) { return procAddress(name); }

static int queryDevices(void **devices, int most) {
	int (*query)(int, void **, int *) = lookUp("eglQueryDevicesEXT");
	int count = 0;
	return query && query(most, devices, &count) ? count : 0;
}

static const char *deviceExtensions(void *device) {
	const char *(*query)(void *, int) = lookUp("eglQueryDeviceStringEXT");
	return query ? query(device, EGL_EXTENSIONS) : 0;
}

// openDisplay initializes a device, or with none, the surfaceless platform.
static void *openDisplay(void *device) {
	void *(*getDisplay)(int, void *, const int *) = lookUp("eglGetPlatformDisplayEXT");
	int (*initialize)(void *, int *, int *) = lookUp("eglInitialize");
	if (!getDisplay) return 0;
	void *display = getDisplay(device ? EGL_PLATFORM_DEVICE : EGL_PLATFORM_SURFACELESS, device, 0);
	return display && initialize(display, 0, 0) ? display : 0;
}

static void *createContext(void *display, int major, int minor, int reportsResets) {
	int (*bindAPI)(int) = lookUp("eglBindAPI");
	void *(*create)(void *, void *, void *, const int *) = lookUp("eglCreateContext");
	const int wanted[] = {
		EGL_CONTEXT_MAJOR_VERSION, major,
		EGL_CONTEXT_MINOR_VERSION, minor,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		reportsResets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE, EGL_LOSE_CONTEXT_ON_RESET,
		EGL_NONE,
	};
	return bindAPI(EGL_OPENGL_API) ? create(display, 0, 0, wanted) : 0;
}

static int makeCurrent(void *display, void *context) {
	int (*make)(void *, void *, void *, void *) = lookUp("eglMakeCurrent");
	return make(display, 0, 0, context);
}

static void destroyContext(void *display, void *context) {
	int (*destroy)(void *, void *) = lookUp("eglDestroyContext");
	makeCurrent(display, 0);
	destroy(display, context);
}

static const char *rendererName(void) {
	const char *(*getString)(int) = lookUp("glGetString");
	return getString ? getString(GL_RENDERER) : 0;
}
*/
import "C"

import (
	"os"
	"sync"
	"unsafe"
)

const maxDevices = 64

// openEGL returns a context that needs no display, on a graphics card if one works, or nil.
func openEGL(wanted version) *Context {
	if !loadEGL() {
		return nil
	}
	open := func(device eglDevice) (*Context, string) { return openDevice(device, wanted) }
	return openFirst(byPreference(listDevices(), os.Getenv), open)
}

var loadEGL = sync.OnceValue(func() bool {
	if _, set := os.LookupEnv("EGL_LOG_LEVEL"); !set {
		_ = os.Setenv("EGL_LOG_LEVEL", "fatal") // Mesa warns of each GPU that it cannot open
	}
	return C.loadEGL() != 0
})

func listDevices() []eglDevice {
	handles := make([]unsafe.Pointer, maxDevices)
	count := C.queryDevices(unsafe.SliceData(handles), maxDevices)
	var devices []eglDevice
	for _, handle := range handles[:count] {
		devices = append(devices, eglDevice{kindOf(C.GoString(C.deviceExtensions(handle))), handle})
	}
	return devices
}

// openDevice is an [opener] of some version.
// Displays are never terminated, since every context on a device shares its display.
func openDevice(device eglDevice, wanted version) (*Context, string) {
	display := C.openDisplay(device.handle)
	if display == nil {
		return nil, ""
	}
	major, minor := C.int(wanted.major), C.int(wanted.minor)
	var context unsafe.Pointer
	if wanted == forCompute {
		context = C.createContext(display, major, minor, 1)
	}
	if context == nil { // not every driver can report a reset
		context = C.createContext(display, major, minor, 0)
	}
	if context == nil {
		return nil, ""
	}
	destroy := func() { C.destroyContext(display, context) }
	if C.makeCurrent(display, context) == 0 {
		destroy()
		return nil, ""
	}
	return &Context{Lookup: lookUpEGL, Close: destroy}, C.GoString(C.rendererName())
}

func lookUpEGL(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.lookUp(text)
}
