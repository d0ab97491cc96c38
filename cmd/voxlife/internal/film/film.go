// Package film writes pictures: as stills, as an animated GIF or, through ffmpeg, as an MP4.
// It never holds more than a band of rows in memory, however long the film or large its pictures.
package film

import (
	"errors"
	"image"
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

// A tally counts the rows that a film has been given.
type tally struct {
	size image.Point
	rows int
}

func (t *tally) add(rows *image.RGBA) error {
	leftInPicture := t.size.Y - t.rows%t.size.Y
	if rows.Rect.Dx() != t.size.X || rows.Rect.Dy() > leftInPicture {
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
