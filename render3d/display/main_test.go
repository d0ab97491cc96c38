//go:build cgo

package display

import (
	"os"
	"runtime"
	"testing"

	"github.com/voxlife/voxlife/internal/mainthread"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) { os.Exit(mainthread.Serve(m.Run)) }
