//go:build cgo

package display

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// useXvfb gives the test a screen of its own, and keeps it on one thread.
func useXvfb(t *testing.T) {
	runtime.LockOSThread()
	server := exec.Command("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp")
	announcement, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("VOXLIFE_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(announcement).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

func TestOnAScreen(t *testing.T) {
	useXvfb(t)

	// Xvfb has no stereo pixel format.
	_, _, err := openGLFW("", 16, 16, forDrawing, hints{glfw.Stereo: glfw.True})
	if err == nil || !strings.Contains(err.Error(), "Failed to find a suitable GLXFBConfig") {
		t.Errorf("with no pixel format, the error is %v", err)
	}

	context, err := openHidden()
	if err != nil {
		t.Fatal(err)
	}
	if glfw.GetCurrentContext() == nil {
		t.Error("a hidden window's context is not current on the thread that asked for it")
	}
	context.Close()

	window, err := Open("", 1920, 300)
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	if width, height := window.Size(); width != 640 || height != 300 {
		t.Errorf("on a screen of 640x480, the window is %dx%d", width, height)
	}
	if text := window.Clipboard(); text != "" {
		t.Errorf("an empty clipboard holds %q", text)
	}
	// The binding would panic on this, as it would for a key that the keyboard lacks.
	if name := glfw.GetKeyName(glfw.KeyUnknown, -1); name != "" || !strings.Contains(lastError(), "scancode") {
		t.Errorf("a key that does not exist is called %q", name)
	}
}
