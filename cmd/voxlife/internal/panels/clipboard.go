//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

// #include <stdlib.h>
// extern char *voxlifeReadClipboard(void *context);
// extern void voxlifeWriteClipboard(void *context, char *text);
import "C"

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

// A clipboardLink lets text fields use the window's clipboard, at the moment of a cut, copy or paste and at no other.
// On Windows each look at the clipboard locks other programs out of it.
type clipboardLink struct {
	system workbench.Clipboard
	// pasted is the last text given to the library, which reads it after the call that returned it.
	pasted *C.char
}

// link is global, as the library's context is.
var link clipboardLink

// linkClipboard sets the library's callbacks directly,
// since the binding's SetClipboardHandler keeps an integer in a pointer, which Go's run-time checks reject.
func linkClipboard(system workbench.Clipboard) {
	link.system = system
	platform := imgui.CurrentPlatformIO().CData
	platform.Platform_GetClipboardTextFn = (*[0]byte)(C.voxlifeReadClipboard)
	platform.Platform_SetClipboardTextFn = (*[0]byte)(C.voxlifeWriteClipboard)
}

//export voxlifeReadClipboard
func voxlifeReadClipboard(_ unsafe.Pointer) *C.char {
	C.free(unsafe.Pointer(link.pasted))
	link.pasted = C.CString(link.system.Clipboard())
	return link.pasted
}

//export voxlifeWriteClipboard
func voxlifeWriteClipboard(_ unsafe.Pointer, text *C.char) {
	if copied := C.GoString(text); copied != "" { // copying from an empty field must not wipe the clipboard
		link.system.SetClipboard(copied)
	}
}
