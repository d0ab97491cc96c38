package film

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/voxlife/voxlife/world/space"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func filled(size image.Point, c color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// speckled returns a picture of random pixels, whose channels each have one of five levels.
func speckled(size image.Point, seed uint64) *image.RGBA {
	dice := rand.New(rand.NewPCG(seed, 0))
	level := func() uint8 { return uint8(60 * dice.IntN(5)) }
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for i := 0; i < len(picture.Pix); i += bytesPerPixel {
		copy(picture.Pix[i:], []uint8{level(), level(), level(), 255})
	}
	return picture
}

func write(path string, fps float64, limit int64, pictures ...*image.RGBA) {
	f := must(Start(path, pictures[0].Rect.Size(), fps, limit))
	defer f.Abort()
	for _, picture := range pictures {
		must(0, f.Add(picture))
	}
	must(0, f.Finish())
}

func readGIF() *gif.GIF {
	return must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile("a.gif")))))
}

func pixelsOf(picture image.Image) []uint8 {
	plain := image.NewRGBA(picture.Bounds())
	draw.Draw(plain, plain.Rect, picture, plain.Rect.Min, draw.Src)
	return plain.Pix
}

func wantFiles(t *testing.T, want ...string) {
	t.Helper()
	var names []string
	for _, entry := range must(os.ReadDir(".")) {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %q, want %q", names, want)
	}
}

func needsFFmpeg(t *testing.T) {
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
}

func TestAGIFOfFewColorsIsExact(t *testing.T) {
	t.Chdir(t.TempDir())
	size := image.Pt(211, 97)
	// The last frame's color is in no other, so the palette must be the whole film's.
	pictures := []*image.RGBA{speckled(size, 1), speckled(size, 2), filled(size, color.RGBA{255, 31, 7, 255})}
	write("a.gif", 20, 1, pictures...)
	got := readGIF()
	if !slices.Equal(got.Delay, []int{5, 5, 5}) || got.LoopCount != 0 {
		t.Fatalf("the delays are %v, and the loop count is %d", got.Delay, got.LoopCount)
	}
	for i, frame := range got.Image {
		if !bytes.Equal(pixelsOf(frame), pictures[i].Pix) {
			t.Errorf("frame %d differs", i)
		}
	}
	wantFiles(t, "a.gif")
}

func TestAGIFOfManyColorsIsClose(t *testing.T) {
	t.Chdir(t.TempDir())
	ramp := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		ramp.SetRGBA(i%256, i/256, color.RGBA{uint8(i), uint8(i / 256), 90, 255})
	}
	write("a.gif", 20, 1, ramp)
	worst := 0.0
	for i, value := range pixelsOf(readGIF().Image[0]) {
		worst = max(worst, math.Abs(float64(value)-float64(ramp.Pix[i])))
	}
	if worst > 16 { // 255 entries share out squares of 16 levels a side, and one of 16 by 32
		t.Errorf("a channel is out by %v", worst)
	}
}

func TestATransparentGIFClearsEachFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	size := image.Pt(16, 16)
	write("a.gif", 20, 1, filled(size, color.RGBA{9, 99, 199, 255}), filled(size, color.RGBA{}))
	got := readGIF()
	if _, _, _, alpha := got.Image[1].At(3, 3).RGBA(); alpha != 0 || got.Disposal[0] != gif.DisposalBackground {
		t.Errorf("the empty frame has alpha %d, and the disposals are %v", alpha, got.Disposal)
	}
}

func TestGIFRatesAreKeptOrNoted(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		fps    float64
		delays []int
		note   string
	}{
		{0.1, []int{1000, 1000, 1000}, ""},
		{12.5, []int{8, 8, 8}, ""},
		{50, []int{2, 2, 2}, ""},
		{30, []int{3, 4, 3}, "for 3 or 4 hundredths"},
		{60, []int{2, 2, 2}, "plays at 50 frames a second, not 60"},
		{100, []int{2, 2, 2}, "plays at 50 frames a second, not 100"},
	} {
		write("a.gif", c.fps, 1, slices.Repeat([]*image.RGBA{speckled(image.Pt(16, 16), 1)}, 3)...)
		if got := readGIF().Delay; !slices.Equal(got, c.delays) {
			t.Errorf("at %v a second the delays are %v, want %v", c.fps, got, c.delays)
		}
		note := strings.Join(Notes("a.gif", c.fps), "")
		if !strings.Contains(note, c.note) || (note == "") != (c.note == "") || Notes("a.mp4", c.fps) != nil {
			t.Errorf("at %v a second the note is %q, want %q", c.fps, note, c.note)
		}
	}
}

func heapInUse() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAGIFKeepsNoFramesInMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	size := image.Pt(256, 256)
	f := must(Start("a.gif", size, 20, 1))
	defer f.Abort()
	before := heapInUse()
	for frame := range 100 { // 25 MiB
		must(0, f.Add(filled(size, color.RGBA{uint8(frame), 0, 0, 255})))
	}
	if grown := heapInUse() - before; grown > 2<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

func TestAnUnfinishedFilmLeavesTheOldFile(t *testing.T) {
	size := image.Pt(32, 32)
	for _, name := range []string{"a.gif", "a.mp4"} {
		for fault, end := range map[string]func(Film) error{
			"no frames": Film.Finish,
			"differ in size": func(f Film) error {
				return f.Add(speckled(image.Pt(31, 32), 1))
			},
			"cut short": func(f Film) error {
				must(0, f.Add(speckled(size, 1)))
				must(0, f.Add(speckled(image.Pt(32, 5), 1)))
				return f.Finish()
			},
		} {
			t.Run(name+" "+fault, func(t *testing.T) {
				if name == "a.mp4" {
					needsFFmpeg(t)
				}
				t.Chdir(t.TempDir())
				must(0, os.WriteFile(name, []byte("old"), 0o600))
				f := must(Start(name, size, 20, space.NoLimit))
				if err := end(f); err == nil || !strings.Contains(err.Error(), fault) {
					t.Errorf("the error is %v", err)
				}
				f.Abort()
				if text := string(must(os.ReadFile(name))); text != "old" {
					t.Errorf("the file holds %q", text)
				}
				wantFiles(t, name)
			})
		}
	}
}

func TestAnMP4IsBT709AndSaysSo(t *testing.T) {
	needsFFmpeg(t)
	t.Chdir(t.TempDir())
	size := image.Pt(63, 47)
	red, green := filled(size, color.RGBA{255, 0, 0, 255}), filled(size, color.RGBA{0, 255, 0, 255})
	// Y, Cb and Cr by BT.709's formulas. BT.601 would give (81, 90, 240) and (145, 54, 34).
	want := [][3]float64{{63, 102, 240}, {173, 42, 26}}
	for _, limit := range []int64{leanEncoder.memory(size), space.NoLimit} {
		write("a.mp4", 60, limit, red, green)
		tags := string(must(exec.Command("ffprobe", "-v", "error", "-show_streams", "a.mp4").Output()))
		for _, tag := range []string{
			"color_space=bt709", "color_primaries=bt709", "color_transfer=bt709", "color_range=tv",
			"pix_fmt=yuv420p", "width=64", "height=48", "r_frame_rate=60/1", "nb_frames=2",
		} {
			if !slices.Contains(strings.Fields(tags), tag) {
				t.Errorf("within %d bytes, the stream lacks %s", limit, tag)
			}
		}
		decode := exec.Command("ffmpeg", "-v", "error", "-i", "a.mp4", "-f", "rawvideo", "-pix_fmt", "yuv444p", "pipe:")
		const plane, middle = 64 * 48, 64*24 + 32
		samples := must(decode.Output())
		for i := range 2 * 3 {
			if got := float64(samples[i*plane+middle]); math.Abs(got-want[i/3][i%3]) > 2 {
				t.Errorf("within %d bytes, plane %d of frame %d is %v, want %v", limit, i%3, i/3, got, want[i/3][i%3])
			}
		}
	}
}

func TestFFmpegIsNotStartedBeforeTheFirstPicture(t *testing.T) {
	needsFFmpeg(t)
	t.Chdir(t.TempDir())
	f := must(Start("a.mp4", image.Pt(32, 32), 20, space.NoLimit))
	if f.(*mp4Film).command.Process != nil {
		t.Error("ffmpeg is running, and would leave a file behind if the program ended now")
	}
	f.Abort()
	wantFiles(t)
}

func TestAnMP4ThatCannotFitIsRefusedAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Start("a.mp4", image.Pt(3840, 2160), 20, 64<<20); !errors.Is(err, space.ErrTooLarge) {
		t.Errorf("the error is %v", err)
	}
	wantFiles(t)
	size := image.Pt(1280, 720)
	tight, roomy := Memory("a.mp4", size, 64<<20), Memory("a.mp4", size, 4<<30)
	if tight > 32<<20 || roomy <= tight {
		t.Errorf("it takes %d bytes of a tight limit, and %d of a roomy one", tight, roomy)
	}
}

// drawnFrom returns a picture that copies its bands from another, and a count of the bands drawn.
func drawnFrom(source *image.RGBA) (*Picture, *int) {
	p, bands := NewPicture(source.Rect.Size(), source.Opaque()), 0
	p.Reset(func(band *image.RGBA) error {
		bands++
		draw.Draw(band, band.Rect, source, band.Rect.Min, draw.Src)
		return nil
	})
	return p, &bands
}

func TestAPictureInBandsIsWrittenAsAWholeOneIs(t *testing.T) {
	t.Chdir(t.TempDir())
	opaque, seeThrough := speckled(image.Pt(40, 25), 1), speckled(image.Pt(40, 25), 2)
	seeThrough.SetRGBA(7, 24, color.RGBA{10, 50, 90, 100})
	for _, source := range []*image.RGBA{opaque, seeThrough} {
		for rows, wantBands := range map[int]int{25: 1, 10: 2 * 3} {
			p, bands := drawnFrom(source)
			p.bandRows = rows
			var got, want bytes.Buffer
			must(0, p.Encode(&got, png.Encode))
			must(0, png.Encode(&want, source))
			f := must(Start("bands.gif", source.Rect.Size(), 20, 1))
			must(0, p.AddTo(f))
			must(0, f.Finish())
			write("whole.gif", 20, 1, source)
			samePNG := bytes.Equal(got.Bytes(), want.Bytes())
			sameGIF := bytes.Equal(must(os.ReadFile("bands.gif")), must(os.ReadFile("whole.gif")))
			if !samePNG || !sameGIF || *bands != wantBands {
				t.Errorf("in bands of %d: same PNG %v, same GIF %v, %d bands drawn", rows, samePNG, sameGIF, *bands)
			}
		}
	}
}

func TestTheLargestPictureHoldsOneBand(t *testing.T) {
	if held := len(NewPicture(image.Pt(32768, 32768), true).band.Pix); held > maxBandBytes {
		t.Errorf("it holds %d bytes", held)
	}
}

func TestAFailedBandFailsThePicture(t *testing.T) {
	p, broken := NewPicture(image.Pt(16, 30), true), errors.New("broken")
	p.bandRows = 10
	p.Reset(func(band *image.RGBA) error {
		if band.Rect.Min.Y == 10 {
			return broken
		}
		return nil
	})
	if err := p.Encode(io.Discard, png.Encode); !errors.Is(err, broken) || !errors.Is(p.Err(), broken) {
		t.Errorf("encoding gave %v, and the picture says %v", err, p.Err())
	}
}
