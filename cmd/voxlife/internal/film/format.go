package film

import (
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// An Encoder writes one picture, which it should read from the top down.
type Encoder = func(io.Writer, image.Image) error

// A format is a kind of file that holds pictures. A still has encoder, and a film has start.
type format struct {
	suffix string
	// noun names a file of it in a message, as "an MP4" does.
	noun string
	// opaque says that it cannot leave the background out.
	opaque bool

	// encoder is given one that writes a PNG with the world inside, and need not use that.
	encoder func(pngWithWorld Encoder) Encoder

	// These are [Start], [Memory] and [Notes]. The last two are optional.
	start  func(path string, size image.Point, fps float64, limit int64) (Film, error)
	memory func(size image.Point, limit int64) int64
	notes  func(path string, fps float64) []string
}

var formats = []format{
	pngFormat,
	gifFormat,
	mp4Format,
}

var pngFormat = format{
	suffix:  ".png",
	noun:    "a PNG",
	encoder: func(pngWithWorld Encoder) Encoder { return pngWithWorld },
}

// formatOf returns the format that a name asks for. If there is none, it has no suffix.
func formatOf(path string) format {
	for _, f := range formats {
		if output.Extension(path) == f.suffix {
			return f
		}
	}
	return format{}
}

// Suffixes lists the endings of the pictures and films that can be written.
func Suffixes() []string {
	var suffixes []string
	for _, f := range formats {
		suffixes = append(suffixes, f.suffix)
	}
	return suffixes
}

// Check says why a name does not ask for a format that suits such pictures, or is nil.
func Check(path string, transparent bool) error {
	f := formatOf(path)
	if f.suffix == "" {
		suffixes := Suffixes()
		last := len(suffixes) - 1
		return fmt.Errorf("cannot write %s: render writes %s and %s; `voxlife run -o` writes cells and meshes",
			path, strings.Join(suffixes[:last], ", "), suffixes[last])
	}
	if transparent && f.opaque {
		return fmt.Errorf("%s cannot be transparent; write numbered .png frames", f.noun)
	}
	return nil
}

// IsFilm reports whether a file's name asks for a film.
func IsFilm(path string) bool { return formatOf(path).start != nil }

// StillEncoder returns the encoder for a name that passes [Check] and asks for no film.
func StillEncoder(path string, pngWithWorld Encoder) Encoder {
	return formatOf(path).encoder(pngWithWorld)
}

// Start begins the film that path asks for. If that would take over limit bytes, the error wraps space.ErrTooLarge.
func Start(path string, size image.Point, fps float64, limit int64) (Film, error) {
	if !IsFilm(path) {
		return nil, fmt.Errorf("cannot write %s: its extension names no format for a film", path)
	}
	return formatOf(path).start(path, size, fps, limit)
}

// Memory returns how much of its limit a film takes. That is 0 unless the amount grows with the picture.
func Memory(path string, size image.Point, limit int64) int64 {
	if memory := formatOf(path).memory; memory != nil {
		return memory(size, limit)
	}
	return 0
}

// Notes says what a film's format cannot keep of its rate.
func Notes(path string, fps float64) []string {
	if notes := formatOf(path).notes; notes != nil {
		return notes(path, fps)
	}
	return nil
}
