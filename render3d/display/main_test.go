//go:build cgo

package display

import (
	"os"
	"runtime"
	"testing"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) { os.Exit(ServeMainThread(m.Run)) }
