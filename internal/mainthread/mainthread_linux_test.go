package mainthread

import (
	"os"
	"runtime"
	"syscall"
	"testing"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) { os.Exit(Serve(m.Run)) }

func TestCallRunsOnTheFirstThread(t *testing.T) {
	thread := 0
	Call(func() { thread = syscall.Gettid() })
	if first := os.Getpid(); thread != first || syscall.Gettid() == first {
		t.Errorf("the first thread is %d; the call ran on %d, and the test on %d", first, thread, syscall.Gettid())
	}
}
