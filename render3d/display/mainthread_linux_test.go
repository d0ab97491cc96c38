//go:build cgo

package display

import (
	"os"
	"syscall"
	"testing"
)

func TestWindowsAreMadeOnTheFirstThread(t *testing.T) {
	thread := 0
	onMainThread(func() { thread = syscall.Gettid() })
	if first := os.Getpid(); thread != first || syscall.Gettid() == first {
		t.Errorf("the first thread is %d; the call ran on %d, and the test on %d", first, thread, syscall.Gettid())
	}
}
