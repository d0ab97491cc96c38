//go:build cgo

package render3d

import (
	"os"
	"runtime"
	"testing"

	"github.com/voxlife/voxlife/render3d/display"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) { os.Exit(display.ServeMainThread(m.Run)) }
