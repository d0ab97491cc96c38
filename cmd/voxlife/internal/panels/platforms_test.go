package panels

import (
	"go/build"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestPanelsAreBuiltOnlyWhereTheLibraryHasAnArchive(t *testing.T) {
	withArchive := []string{"linux/amd64", "windows/amd64", "darwin/amd64", "darwin/arm64"}
	platforms, err := exec.Command("go", "tool", "dist", "list").Output()
	if err != nil {
		t.Fatal(err)
	}
	for platform := range strings.FieldsSeq(string(platforms)) {
		context := build.Default
		context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
		context.CgoEnabled = true
		if context.GOOS == "android" || context.GOOS == "ios" {
			continue // GLFW has no window there
		}
		built, err := context.ImportDir(".", 0)
		if err != nil {
			t.Fatal(err)
		}
		usesLibrary := slices.Contains(built.Imports, "github.com/AllenDang/cimgui-go/imgui")
		usesStandIn := slices.Contains(built.GoFiles, "none.go")
		strayC := usesStandIn && len(built.CFiles) > 0
		if want := slices.Contains(withArchive, platform); usesLibrary != want || usesStandIn == want || strayC {
			t.Errorf("%s builds %v, %v and %v", platform, built.GoFiles, built.CgoFiles, built.CFiles)
		}
	}
}
