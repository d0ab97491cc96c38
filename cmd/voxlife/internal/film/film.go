// Package film writes a series of pictures as an animated GIF or, through ffmpeg, an MP4.
// It never holds more than a band of rows in memory, however long the film or large its pictures.
package film

import (
	"errors"
	"image"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
)

// A Film takes pictures that are all of one size.
type Film interface {
	// Add takes the next picture, or the next band of a picture's whole rows. It does not keep the pixels.
	Add(rows *image.RGBA) error
	// Finish puts the file in place.
	Finish() error
	// Abort drops an unfinished film, and does nothing to a finished one.
	Abort()
}

// IsFilm reports whether a file's name asks for a film.
func IsFilm(path string) bool { return isGIF(path) || isMP4(path) }

func isGIF(path string) bool { return output.Extension(path) == ".gif" }
func isMP4(path string) bool { return output.Extension(path) == ".mp4" }

// Start begins the film that path asks for. If that would take over limit bytes, the error wraps space.ErrTooLarge.
func Start(path string, size image.Point, fps float64, limit int64) (Film, error) {
	if isGIF(path) {
		return startGIF(path, size, fps)
	}
	return startMP4(path, size, fps, limit)
}

// Memory returns how much of its limit a film takes. That is 0 unless the amount grows with the picture.
func Memory(path string, size image.Point, limit int64) int64 {
	if !isMP4(path) {
		return 0
	}
	return encoderFor(size, limit).memory(size)
}

// A tally counts the rows that a film has been given.
type tally struct {
	size image.Point
	rows int
}

func (t *tally) add(rows *image.RGBA) error {
	if rows.Rect.Dx() != t.size.X || t.rows%t.size.Y+rows.Rect.Dy() > t.size.Y {
		return errors.New("its pictures differ in size")
	}
	t.rows += rows.Rect.Dy()
	return nil
}

func (t *tally) frames() int { return t.rows / t.size.Y }

// complete says why the rows so far are not a film, or is nil.
func (t *tally) complete() error {
	switch {
	case t.rows == 0:
		return errors.New("it has no frames")
	case t.rows%t.size.Y != 0:
		return errors.New("its last frame is cut short")
	}
	return nil
}

// row returns the bytes of one row of a picture.
func row(picture *image.RGBA, y int) []uint8 {
	return picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:bytesPerPixel*picture.Rect.Dx()]
}
