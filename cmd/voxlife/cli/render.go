package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/film"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/render3d/view"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

const (
	maxPictureSide = 32768
	maxFrames      = 1_000_000
)

// A shoot draws a picture or a film with no window.
type shoot struct {
	*worldFlags
	generations, frames, every count
	outputs                    []string
	width, height              int
	fps, turntable             float64
	sweep                      string
	transparent                bool

	config   *configs.Config
	world    *world.World
	stage    stage.Stage
	lens     view.Lens
	films    map[string]film.Film
	stepping time.Duration
}

func newRenderCommand() *cobra.Command {
	s := &shoot{every: 1, films: map[string]film.Film{}}
	command := &cobra.Command{
		Use:   "render [SOURCE] -n N -o FILE",
		Short: "Draw a picture or a film, with no window",
		Example: `  voxlife render clouds -n 40 -o clouds.png
  voxlife render 445 -n 30 --slice z=0 --width 4096 --height 4096 --transparent -o cut.png
  voxlife render nebula --frames 120 --turntable 360 -o orbit.mp4
  voxlife render gosper-gun -n 150 --layout spacetime -o rods.png`,
		Args: atMostOneSource,
		RunE: func(_ *cobra.Command, args []string) error { return s.execute(args) },
	}
	flags := command.Flags()
	flags.VarP(&s.generations, "generations", "n", "step `N` generations before the first picture")
	flags.StringArrayVarP(&s.outputs, "output", "o", nil, "write this `file` (repeatable): .png, .gif, .mp4, or frames such as f-%04d.png")
	flags.IntVar(&s.width, "width", 1280, "in `pixels`")
	flags.IntVar(&s.height, "height", 720, "in `pixels`")
	flags.BoolVar(&s.transparent, "transparent", false, "leave the background out")
	flags.Var(&s.frames, "frames", "the `number` of frames (default: 60 in a film)")
	flags.Var(&s.every, "every", "step `K` generations for each frame; 0 holds the world still")
	flags.Float64Var(&s.fps, "fps", 20, "`frames` a second")
	flags.Float64Var(&s.turntable, "turntable", 0, "turn the camera by so many `degrees` over the film")
	flags.StringVar(&s.sweep, "sweep", "", "move a slice along this `axis` over the film")
	s.worldFlags = addWorldFlags(command)
	s.addViewFlags()
	return command
}

func checkPictureSize(width, height int) error {
	if min(width, height) < 16 || max(width, height) > maxPictureSide {
		return fmt.Errorf("--width and --height are from 16 to %d, not %d and %d", maxPictureSide, width, height)
	}
	return nil
}

func (s *shoot) checkFlags() error {
	moving := false
	for _, path := range s.outputs {
		if !film.IsFilm(path) && output.Extension(path) != ".png" {
			return fmt.Errorf("cannot write %s: render writes .png, .gif and .mp4; `voxlife run -o` writes cells and meshes", path)
		}
		if s.transparent && output.Extension(path) == ".mp4" {
			return errors.New("an MP4 cannot be transparent; write numbered .png frames")
		}
		moving = moving || film.IsFilm(path) || output.IsNumbered(path)
	}
	switch {
	case len(s.outputs) == 0:
		return errors.New("render needs a file to write, as in -o picture.png")
	case !moving && (s.frames > 1 || s.turntable != 0 || s.sweep != ""):
		return errors.New("--frames, --turntable and --sweep need a film: -o film.gif, -o film.mp4 or -o 'frame-%04d.png'")
	case s.set.Changed("frames") && s.frames < 1 || s.frames > maxFrames:
		return fmt.Errorf("--frames is from 1 to %d", maxFrames)
	case !(s.fps >= 0.1 && s.fps <= 240) || !(max(s.turntable, -s.turntable) <= 1e6):
		return errors.New("--fps is from 0.1 to 240, and --turntable within a million degrees")
	}
	if !moving {
		s.frames = 1
	}
	s.frames = cmp.Or(s.frames, 60)
	return checkPictureSize(s.width, s.height)
}

func (s *shoot) sweptAxis() int { return strings.Index(space.AxisNames, strings.ToLower(s.sweep)) }

func (s *shoot) prepare(args []string) (err error) {
	if err := s.checkFlags(); err != nil {
		return err
	}
	if s.config, err = s.load(args); err != nil {
		return err
	}
	s.lens = stage.Lens(s.config.Topology, s.config.Rule, s.config.View, s.width, s.height)
	if dims := s.lens.Topology.Dims(); s.sweep != "" && (len(s.sweep) != 1 || s.sweptAxis() < 0 || s.sweptAxis() >= dims || dims < 3) {
		return fmt.Errorf("--sweep takes one axis of a world of three or more, and this has %s", space.AxisNames[:dims])
	}
	held := 2.0
	for _, path := range s.outputs {
		if output.Extension(path) == ".gif" {
			held += 1.25 * float64(s.frames)
		}
	}
	if err := space.CheckMemory("the picture", 4*held*float64(s.width*s.height), max(s.options.MaxMemory, world.DefaultMaxMemory())); err != nil {
		return err
	}
	for _, path := range s.outputs {
		if err := output.Writable(output.Numbered(path, 0)); err != nil {
			return err
		}
		if film.IsFilm(path) && s.films[path] == nil {
			started, err := film.Start(path, image.Pt(s.width, s.height), s.fps, space.NoLimit)
			if err != nil {
				return failed(err)
			}
			s.films[path] = started
		}
	}
	s.world, err = s.config.NewWorld(s.options)
	return err
}

func (s *shoot) execute(args []string) error {
	defer func() {
		for _, f := range s.films {
			f.Abort()
		}
	}()
	if err := s.prepare(args); err != nil {
		return err
	}
	draw, closeContext, err := openDrawing()
	if err != nil {
		return failed(err)
	}
	defer closeContext()
	if err := s.shootAll(interruptible(), draw); err != nil {
		return failed(err)
	}
	for _, f := range s.films {
		if err := f.Finish(); err != nil {
			return failed(err)
		}
	}
	if !s.json {
		fmt.Printf("Wrote %s.\n", strings.Join(s.outputs, ", "))
	}
	return summarize(s.config, s.world, s.stepping).print(os.Stdout, s.json)
}

// A drawing turns a scene into pixels.
type drawing func(*view.Scene) (*image.RGBA, error)

func (s *shoot) step(ctx context.Context, n count) error {
	defer func(began time.Time) { s.stepping += time.Since(began) }(time.Now())
	return s.stage.StepExactly(ctx, s.world, s.lens, int64(n))
}

func (s *shoot) shootAll(ctx context.Context, draw drawing) error {
	stop := showProgress("generations", int64(s.generations), func() int64 { return s.world.Progress() - s.config.Generation })
	err := s.step(ctx, s.generations)
	if stop(); err != nil {
		return err
	}
	first, err := s.stage.Scene(s.world, s.lens, 0)
	if err != nil {
		return err
	}
	s.lens = first.Lens
	var done atomic.Int64
	defer showProgress("frames", int64(s.frames), done.Load)()
	for frame := range int64(s.frames) {
		if frame > 0 {
			err = s.step(ctx, s.every)
		}
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = s.shootFrame(draw, frame, first.Subject(first.Bounds))
		}
		if err != nil {
			return err
		}
		done.Add(1)
	}
	return nil
}

func (s *shoot) shootFrame(draw drawing, frame int64, subject space.Box) error {
	lens, share := s.lens, float64(frame)/float64(s.frames)
	lens.Orbit(s.turntable*share, 0)
	if axis := s.sweptAxis(); s.sweep != "" {
		lens.Plane, lens.Slices[axis] = axis, view.Slice{Cut: true, At: subject.Min[axis] + int64(share*float64(subject.Size()[axis]))}
	}
	scene, err := s.stage.Scene(s.world, lens, 0)
	if err != nil {
		return err
	}
	scene.Transparent, scene.TextScale = s.transparent, max(1, float64(min(s.width, s.height))/900)
	picture, err := draw(scene)
	for _, path := range s.outputs {
		switch {
		case err != nil:
		case s.films[path] != nil:
			err = s.films[path].Add(picture)
		case output.IsNumbered(path) || frame == int64(s.frames)-1:
			now := s.config.At(s.world)
			now.View.Camera, now.View.Slices, now.View.Plane = lens.Camera, lens.Slices, lens.Plane
			err = output.Write(output.Numbered(path, frame), func(w io.Writer) error { return now.WritePNG(w, picture, s.config) })
		}
	}
	return err
}
