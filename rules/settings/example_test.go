package settings_test

import (
	"fmt"

	"github.com/voxlife/voxlife/rules/settings"
)

func ExampleTable() {
	keys := new(settings.Table).Set("Neighbourhood", settings.Text("Von Neumann")).Set("raduis", settings.Int(2))
	fmt.Println(keys.Word("neighborhood", "moore", "moore", "von-neumann"), keys.Int("radius", 1, 1, 500))
	fmt.Println(keys.Err())
	// Output:
	// von-neumann 1
	// raduis: unknown key; did you mean "radius"?
}
