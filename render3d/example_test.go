//go:build cgo

package render3d_test

import (
	"fmt"
	"runtime"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d"
	"github.com/voxlife/voxlife/render3d/display"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
)

func ExampleRenderer_Image() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	context, err := display.Headless()
	if err != nil {
		panic(err)
	}
	defer context.Close()
	renderer, _ := render3d.New(context.Lookup)

	config, _ := configs.Load("4555-glider", configs.Overrides{})
	w, _ := config.NewWorld(world.Options{})
	lens := view.Lens{View: config.View, Topology: w.Topology(), Width: 320, Height: 200}
	scene := &view.Scene{Lens: lens, Bounds: w.Bounds()}
	scene.Settle(scene.Bounds)
	scene.Frame = new(world.Framer).Frame(w, scene.Window(scene.Bounds))
	picture, err := renderer.Image(scene)
	fmt.Println(picture.Bounds(), err)
	// Output: (0,0)-(320,200) <nil>
}
