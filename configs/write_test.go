package configs_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// writtenAndLoaded returns the config that a file of that name gives back.
func writtenAndLoaded(t *testing.T, config *configs.Config, name string, limit int64) *configs.Config {
	t.Helper()
	var file bytes.Buffer
	if _, err := config.Write(&file, name, limit); err != nil {
		t.Fatalf("writing %q: %v", name, err)
	}
	zipped := bytes.HasPrefix(file.Bytes(), []byte{0x1f, 0x8b})
	if zipped != strings.HasSuffix(strings.ToLower(name), ".gz") {
		t.Errorf("%q: gzipped is %v", name, zipped)
	}
	again, err := configs.Load("-", configs.Overrides{Stdin: &file, MaxMemory: limit})
	if err != nil {
		t.Fatalf("reading %q: %v", name, err)
	}
	return again
}

func TestAnyNameMayBeGzipped(t *testing.T) {
	glider, err := configs.LoadEmbedded("glider")
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"İzmir.rle.gz", "Gr\xf6\xdfe.rle.gz", "ȺȺȺȺ.TOML.GZ", "\u212a.voxlife.Gz", "a.gz/b.rle"}
	for _, name := range names {
		if got := writtenAndLoaded(t, glider, name, space.NoLimit); got.Cells.Bounds() != glider.Cells.Bounds() {
			t.Errorf("%q has cells in %v", name, got.Cells.Bounds())
		}
	}
}

func TestAnEmptyWorldKeepsItsGeneration(t *testing.T) {
	names := []string{".toml", ".voxlife"}
	for _, format := range patterns.Formats() {
		if format.HasGeneration {
			names = append(names, format.Suffix)
		}
	}
	for _, size := range []string{"inf", "infxinf", "8x8", "8x8x8", "4x4x4x4"} {
		config, err := configs.Load("", configs.Overrides{Rule: "B2/S2", Size: size})
		if err != nil {
			t.Fatal(err)
		}
		config.Generation = 130
		for _, name := range names {
			if config.CanWrite(name) != nil {
				continue
			}
			got := writtenAndLoaded(t, config, name, space.NoLimit)
			if got.Generation != 130 || !got.Cells.Bounds().Empty() {
				t.Errorf("%s of size %s has generation %d, and cells in %v",
					name, size, got.Generation, got.Cells.Bounds())
			}
		}
	}
}

func TestAVolumeInHashLifeIsWrittenAndReadUnderItsLimit(t *testing.T) {
	const limit = 768 << 10
	density := 0.3
	config, err := configs.Load("", configs.Overrides{Rule: "4555", Soup: &density, SoupSize: "80x80x80"})
	if err != nil {
		t.Fatal(err)
	}
	w, err := config.NewWorld(world.Options{Engine: "hashlife", MaxMemory: limit})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{".voxlife", ".toml", ".rle", ".rle3", ".vox"} {
		got := writtenAndLoaded(t, config.At(w), name, limit)
		cells, err := space.Collect(got.Cells, 3, space.NoLimit)
		if err != nil || cells.Population() != w.Population().Int64() {
			t.Errorf("%s does not have the world's %v cells: %v", name, w.Population(), err)
		}
	}
}

func TestAConfigKeepsItsAccentsInAnyEncoding(t *testing.T) {
	padding := "# " + strings.Repeat("-", 5000) + "\n"
	for _, name := range []string{"Größe", "Gr\xf6\xdfe"} {
		text := padding + "name = \"" + name + "\"\r\n[rule]\r\nnotation = \"B3/S23\"\r\n"
		config, err := configs.Load("-", configs.Overrides{Stdin: strings.NewReader(text)})
		if err != nil || config.Name != "Größe" {
			t.Errorf("%q: got %v, %v", name, config, err)
		}
	}
}
