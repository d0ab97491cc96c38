package configs

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/patterns"
)

// A format is a kind of file that holds a config, with or without cells.
// A file that is in none of them is left to the formats of package patterns.
type format struct {
	suffix string
	// recognize is given the start of a file, as it is and as plain text.
	recognize func(raw, text []byte) bool
	// read names the file in its errors.
	read func(content io.Reader, name string, limit int64) (*origin, error)
	// readUnrecognized, which is optional, takes a file that has the suffix but is recognized as none of these.
	// It may still be a pattern. If not, the error should treat it as a broken file of this format.
	readUnrecognized func(content io.Reader, name string, limit int64) (*origin, error)
	// write is nil for a format that is only read. Otherwise the format must be able to hold any world.
	write func(c *Config, w io.Writer, limit int64) error
}

// formats is in the order in which they are tried.
var formats = slices.Concat([]format{savedFormat, pictureFormat}, ruleFormats(), []format{tomlFormat})

const gzipSuffix = ".gz"

// Suffixes lists the endings of the files that [Config.Write] makes. Each may be followed by .gz.
func Suffixes() []string {
	var suffixes []string
	for _, f := range formats {
		if f.write != nil {
			suffixes = append(suffixes, f.suffix)
		}
	}
	for _, f := range patterns.Formats() {
		suffixes = append(suffixes, f.Suffix)
	}
	return suffixes
}

// ReadSuffixes lists the usual endings of the files that [Load] reads, though it goes by their content.
// Each may be followed by .gz.
func ReadSuffixes() []string {
	var suffixes []string
	for _, f := range formats {
		suffixes = append(suffixes, f.suffix)
	}
	return append(suffixes, patterns.ReadSuffixes()...)
}

// formatOf returns the format that a name asks for, gzipped or not. If there is none, it has no functions.
func formatOf(name string) format {
	plain, _ := cutExtension(name, gzipSuffix)
	for _, f := range formats {
		if _, found := cutExtension(plain, f.suffix); found {
			return f
		}
	}
	return format{}
}

// cutExtension returns name without its extension, if that is the given one in any letter case.
// It leaves the rest alone, since changing the case of a name can change its length.
func cutExtension(name, extension string) (stem string, found bool) {
	actual := filepath.Ext(name)
	if !strings.EqualFold(actual, extension) {
		return name, false
	}
	return strings.TrimSuffix(name, actual), true
}
