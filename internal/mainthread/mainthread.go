// Package mainthread lets tests open OpenGL contexts on macOS, where only a program's first thread may make a window.
//
// A program keeps that rule by itself, but each test has a goroutine of its own. So a package whose tests draw has:
//
//	func init() { runtime.LockOSThread() }
//
//	func TestMain(m *testing.M) { os.Exit(mainthread.Serve(m.Run)) }
package mainthread

// calls is nil unless Serve is running.
var calls chan func()

// Serve runs a program on another goroutine, does each [Call] on this one meanwhile, and returns the program's status.
func Serve(program func() int) int {
	calls = make(chan func())
	defer func() { calls = nil }()
	status := make(chan int)
	go func() { status <- program() }()
	for {
		select {
		case call := <-calls:
			call()
		case code := <-status:
			return code
		}
	}
}

// Call runs a function on the goroutine that called [Serve], or on this one if none has, and waits for it.
// Calls must not be nested.
func Call(function func()) {
	if calls == nil {
		function()
		return
	}
	done := make(chan struct{})
	calls <- func() {
		defer close(done)
		function()
	}
	<-done
}
