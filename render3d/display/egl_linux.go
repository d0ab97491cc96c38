//go:build cgo

package display

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// EGL is opened at run time, so that neither building nor the window needs it.
static void *(*procAddress)(const char *);
static void *eglDisplay;

static void *lookUp(const char *name) { return procAddress(name); }

static int makeCurrent(void *context) {
	return ((int (*)(void *, void *, void *, void *))lookUp("eglMakeCurrent"))(eglDisplay, 0, 0, context);
}

static void *contextOn(int platform, void *device) {
	enum { OPENGL_API = 0x30A2, MAJOR = 0x3098, MINOR = 0x30FB, PROFILE = 0x30FD, CORE = 1, END = 0x3038 };
	void *(*getDisplay)(int, void *, const int *) = lookUp("eglGetPlatformDisplayEXT");
	if (!getDisplay || !(eglDisplay = getDisplay(platform, device, 0))) return 0;
	if (!((int (*)(void *, int *, int *))lookUp("eglInitialize"))(eglDisplay, 0, 0)) return 0;
	((int (*)(int))lookUp("eglBindAPI"))(OPENGL_API);
	const int wanted[] = {MAJOR, 3, MINOR, 3, PROFILE, CORE, END};
	void *context = ((void *(*)(void *, void *, void *, const int *))lookUp("eglCreateContext"))(eglDisplay, 0, 0, wanted);
	return context && makeCurrent(context) ? context : 0;
}

static void *openContext(void) {
	enum { SURFACELESS = 0x31DD, DEVICE = 0x313F };
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL), *context, *device;
	if (!library || !(procAddress = dlsym(library, "eglGetProcAddress"))) return 0;
	if ((context = contextOn(SURFACELESS, 0))) return context;
	int count = 0, (*queryDevices)(int, void **, int *) = lookUp("eglQueryDevicesEXT");
	return queryDevices && queryDevices(1, &device, &count) && count ? contextOn(DEVICE, device) : 0;
}

static void closeContext(void *context) {
	makeCurrent(0);
	((int (*)(void *, void *))lookUp("eglDestroyContext"))(eglDisplay, context);
}
*/
import "C"

import (
	"os"
	"unsafe"
)

// openEGL returns a context that needs no display, or nil.
func openEGL() *Context {
	if _, set := os.LookupEnv("EGL_LOG_LEVEL"); !set {
		_ = os.Setenv("EGL_LOG_LEVEL", "fatal") // Mesa warns of each GPU that it cannot open
	}
	context := C.openContext()
	if context == nil {
		return nil
	}
	return &Context{
		Close: func() { C.closeContext(context) },
		Lookup: func(name string) unsafe.Pointer {
			text := C.CString(name)
			defer C.free(unsafe.Pointer(text))
			return C.lookUp(text)
		},
	}
}
