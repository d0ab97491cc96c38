package film

import (
	"fmt"
	"math"
)

const (
	// A GIF's delays are in hundredths of a second.
	ticksPerSecond = 100
	// minDelay is the shortest that browsers honor. They slow a shorter one to a tenth of a second.
	minDelay = 2
)

// delay returns how long a GIF shows a frame. The delays vary, so that their sum keeps to the rate.
func delay(frame int, fps float64) int {
	start := math.Round(ticksPerSecond * float64(frame) / fps)
	end := math.Round(ticksPerSecond * float64(frame+1) / fps)
	return max(minDelay, int(end-start))
}

// gifNotes says what a GIF cannot keep of a rate.
func gifNotes(path string, fps float64) []string {
	ticks := ticksPerSecond / fps
	exact := math.Abs(ticks-math.Round(ticks)) < 1e-9
	switch {
	case ticks < minDelay:
		return []string{fmt.Sprintf("%s plays at %d frames a second, not %g, since a GIF can go no faster; an .mp4 can",
			path, ticksPerSecond/minDelay, fps)}
	case !exact:
		return []string{fmt.Sprintf("%s shows each frame for %g or %g hundredths of a second, to average %g a second; "+
			"a GIF is even at rates such as 10, 20, 25 and 50", path, math.Floor(ticks), math.Ceil(ticks), fps)}
	}
	return nil
}
