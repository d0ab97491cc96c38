package film

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os/exec"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/world/space"
)

var mp4Format = format{suffix: ".mp4", noun: "an MP4", opaque: true, start: startMP4, memory: mp4Memory}

// An encoder is a way to run ffmpeg. Its bytesPerPixel is the growth of ffmpeg 5.1's peak resident size with
// the picture's, using libx264, rounded up.
type encoder struct {
	options       []string
	bytesPerPixel int64
}

var (
	// The threads are fixed because each holds frames of its own.
	thoroughEncoder = encoder{options: []string{"-threads", "4"}, bytesPerPixel: 256}
	// leanEncoder looks at no later frame, so its files are larger for the same quality.
	leanEncoder = encoder{options: []string{"-threads", "1", "-tune", "zerolatency", "-refs", "1"}, bytesPerPixel: 32}
)

// thoroughShare leaves most of the memory to the world: the thorough encoder may take one part in so many.
const thoroughShare = 4

func (e encoder) memory(size image.Point) int64 {
	return e.bytesPerPixel * int64(size.X) * int64(size.Y)
}

func encoderFor(size image.Point, limit int64) encoder {
	if thoroughEncoder.memory(size) <= limit/thoroughShare {
		return thoroughEncoder
	}
	return leanEncoder
}

func mp4Memory(size image.Point, limit int64) int64 { return encoderFor(size, limit).memory(size) }

// toBT709 pads to the even sides that 4:2:0 needs, and converts with the matrix that players assume of HD video.
// ffmpeg's default is BT.601. Newer versions take the tags from the frames, and older ones from tagBT709.
const toBT709 = "pad=ceil(iw/2)*2:ceil(ih/2)*2," +
	"scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p," +
	"setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"

var tagBT709 = []string{
	"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv",
}

func (e encoder) arguments(size image.Point, fps float64, file string) []string {
	return slices.Concat(
		[]string{"-v", "error", "-y", "-filter_threads", "1"},
		[]string{"-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", size.X, size.Y)},
		[]string{"-r", fmt.Sprint(fps), "-i", "pipe:"},
		[]string{"-vf", toBT709, "-crf", "18"},
		tagBT709,
		e.options,
		[]string{"-movflags", "+faststart", "-f", "mp4", "file:" + file},
	)
}

// An mp4Film pipes its pictures to ffmpeg.
type mp4Film struct {
	tally
	pending *output.Pending
	command *exec.Cmd
	// input is nil until the first picture. Started sooner, ffmpeg would wait for one before it opened the file,
	// and so would make the file anew after an abrupt exit had removed it.
	input      io.WriteCloser
	complaints strings.Builder
	failure    error
}

func startMP4(path string, size image.Point, fps float64, limit int64) (Film, error) {
	chosen := encoderFor(size, limit)
	what := fmt.Sprintf("an MP4 of %dx%d", size.X, size.Y)
	if err := space.CheckMemory(what, float64(chosen.memory(size)), limit); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		const advice = "MP4 needs the program ffmpeg, which is not installed; install it, or write a .gif"
		return nil, fmt.Errorf("cannot write %s: %s", path, advice)
	}
	pending, err := output.Create(path)
	if err != nil {
		return nil, err
	}
	f := &mp4Film{tally: tally{size: size}, pending: pending}
	f.command = exec.Command(ffmpeg, chosen.arguments(size, fps, pending.Name())...)
	f.command.Stderr = &f.complaints
	f.command.SysProcAttr = ownProcessGroup()
	return f, nil
}

func (f *mp4Film) launch() error {
	input, err := f.command.StdinPipe()
	if err != nil {
		return err
	}
	if err := f.command.Start(); err != nil {
		return err
	}
	f.input = input
	return nil
}

func (f *mp4Film) running() bool { return f.input != nil && f.command.ProcessState == nil }

// wait ends the input of a running ffmpeg, and returns how it ended.
func (f *mp4Film) wait() error {
	if !f.running() {
		return nil
	}
	_ = f.input.Close()
	if err := f.command.Wait(); err != nil {
		complaint, _, _ := strings.Cut(f.complaints.String(), "\n")
		return fmt.Errorf("ffmpeg failed (%w): %s", err, complaint)
	}
	return nil
}

func (f *mp4Film) Add(rows *image.RGBA) error {
	if err := f.send(rows); err != nil {
		// If ffmpeg has failed, its complaint says more than the broken pipe does.
		f.failure = cmp.Or(f.failure, f.wait(), err)
		return f.pending.Commit(f.failure)
	}
	return nil
}

func (f *mp4Film) send(rows *image.RGBA) error {
	if err := f.add(rows); err != nil {
		return err
	}
	if f.input == nil {
		if err := f.launch(); err != nil {
			return err
		}
	}
	for y := rows.Rect.Min.Y; y < rows.Rect.Max.Y; y++ {
		if _, err := f.input.Write(row(rows, y)); err != nil {
			return err
		}
	}
	return nil
}

func (f *mp4Film) Finish() error {
	return f.pending.Commit(cmp.Or(f.failure, f.wait(), f.complete()))
}

func (f *mp4Film) Abort() {
	if f.running() {
		_ = f.command.Process.Kill() // it may just have ended
		_ = f.wait()
	}
	f.pending.Abort()
}
