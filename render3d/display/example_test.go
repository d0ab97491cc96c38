//go:build cgo

package display_test

import (
	"fmt"
	"runtime"

	"github.com/voxlife/voxlife/render3d/display"
)

func ExampleHeadless() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	context, err := display.Headless()
	if err != nil {
		panic(err)
	}
	defer context.Close()
	fmt.Println(context.Lookup("glClear") != nil)
	// Output: true
}
