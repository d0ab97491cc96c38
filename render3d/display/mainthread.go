//go:build cgo

package display

// mainCalls is nil unless ServeMainThread is running.
var mainCalls chan func()

// ServeMainThread lets other goroutines call [Headless] on macOS, where only a program's first thread may make a
// window. It runs a program on another goroutine, makes the windows on this one, and returns the program's status.
//
// Each test has a goroutine of its own, so a package whose tests draw has:
//
//	func init() { runtime.LockOSThread() }
//
//	func TestMain(m *testing.M) { os.Exit(display.ServeMainThread(m.Run)) }
func ServeMainThread(program func() int) int {
	mainCalls = make(chan func())
	defer func() { mainCalls = nil }()
	status := make(chan int)
	go func() { status <- program() }()
	for {
		select {
		case call := <-mainCalls:
			call()
		case code := <-status:
			return code
		}
	}
}

// onMainThread runs a function on the goroutine that called [ServeMainThread], or on this one if none has,
// and waits for it. Calls must not be nested.
func onMainThread(function func()) {
	if mainCalls == nil {
		function()
		return
	}
	done := make(chan struct{})
	mainCalls <- func() {
		defer close(done)
		function()
	}
	<-done
}
