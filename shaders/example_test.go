package shaders_test

import (
	"fmt"
	"strings"

	"github.com/voxlife/voxlife/shaders"
)

func ExampleSource() {
	source := shaders.Source("faces.vert")
	fmt.Println(strings.Contains(source, "#include"), strings.Contains(source, "vec3 paint("))
	// Output: false true
}
