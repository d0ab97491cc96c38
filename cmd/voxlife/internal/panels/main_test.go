//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"os"
	"runtime"
	"testing"

	"github.com/voxlife/voxlife/render3d/display"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) { os.Exit(display.ServeMainThread(m.Run)) }
