package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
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
	minPictureSide = 16
	maxPictureSide = 32768
	defaultFrames  = 60
	maxFrames      = 1_000_000
	minFPS, maxFPS = 0.1, 240
	maxTurntable   = 1e6
	// plainTextSide is the shorter side of a picture beyond which text and lines grow with it.
	plainTextSide = 900
)

// A shoot draws a picture or a film with no window.
type shoot struct {
	*worldFlags
	generations, frames count
	every               pace
	outputs             []string
	width, height       int
	fps, turntable      float64
	sweep               string
	transparent         bool

	config *configs.Config
	world  *world.World
	stage  stage.Stage
	lens   view.Lens
	// subject is the box that a sweep crosses, and that keyframes fit.
	subject space.Box
	// before is the frame of the generation before the world's, while frames fall between the two.
	before  *space.Frame
	picture *film.Picture
	files   []*pictureFile
	// filmMemory is the part of --max-memory that the world does not get.
	filmMemory int64
	stepping   time.Duration
}

func newRenderCommand() *cobra.Command {
	s := &shoot{every: pace{big.NewRat(1, 1)}}
	command := &cobra.Command{
		Use:   "render [SOURCE] -n N -o FILE",
		Short: "Draw a picture or a film, with no window",
		Example: `  voxlife render clouds -n 40 -o clouds.png
  voxlife render 445 -n 30 --slice z=0 --width 4096 --height 4096 --transparent -o cut.png
  voxlife render nebula --frames 120 --turntable 360 -o orbit.mp4
  voxlife render coral -n 60 --look studio --samples 64 -o photo.png
  voxlife render crystal --frames 100 --every 0.25 --follow -o growth.mp4
  voxlife render gosper-gun -n 150 --layout spacetime -o rods.png`,
		Args: atMostOneSource,
		RunE: func(_ *cobra.Command, args []string) error { return s.execute(args) },
	}
	flags := command.Flags()
	flags.VarP(&s.generations, "generations", "n", "step `N` generations before the first picture")
	flags.StringArrayVarP(&s.outputs, "output", "o", nil,
		"write this `file` (repeatable): "+strings.Join(film.Suffixes(), ", ")+", or frames such as f-%04d.png")
	flags.IntVar(&s.width, "width", 1280, "the picture's width in `pixels`")
	flags.IntVar(&s.height, "height", 720, "the picture's height in `pixels`")
	flags.BoolVar(&s.transparent, "transparent", false, "leave the background out")
	flags.Var(&s.frames, "frames", "the `number` of frames (default: 60 in a film)")
	flags.Var(&s.every, "every", "step `K` generations for each frame; 0 holds the world still, and 0.25 morphs")
	flags.Float64Var(&s.fps, "fps", 20, "`frames` a second")
	flags.Float64Var(&s.turntable, "turntable", 0, "turn the camera by so many `degrees` over the film")
	flags.StringVar(&s.sweep, "sweep", "", "move a slice along this `axis` over the film")
	s.worldFlags = addWorldFlags(command)
	s.addViewFlags(view.Keys())
	return command
}

func checkPictureSize(width, height int) error {
	if min(width, height) < minPictureSide || max(width, height) > maxPictureSide {
		return fmt.Errorf("--width and --height are from %d to %d, not %d and %d",
			minPictureSide, maxPictureSide, width, height)
	}
	return nil
}

func isMoving(path string) bool { return film.IsFilm(path) || output.IsNumbered(path) }

// settleMotion checks the flags of a film, and fills in the number of frames.
func (s *shoot) settleMotion() error {
	moving := slices.ContainsFunc(s.outputs, isMoving)
	asksForMotion := s.frames > 1 || s.turntable != 0 || s.sweep != ""
	// Both are false for NaN.
	fpsInRange := s.fps >= minFPS && s.fps <= maxFPS
	turnInRange := math.Abs(s.turntable) <= maxTurntable
	switch {
	case asksForMotion && !moving:
		return errors.New("--frames, --turntable and --sweep need a film: " +
			"-o film.gif, -o film.mp4 or -o 'frame-%04d.png'")
	case s.set.Changed("frames") && (s.frames < 1 || s.frames > maxFrames):
		return fmt.Errorf("--frames is from 1 to %d", maxFrames)
	case !fpsInRange || !turnInRange:
		return errors.New("--fps is from 0.1 to 240, and --turntable within a million degrees")
	case !moving:
		s.frames = 1
	case s.frames == 0:
		s.frames = defaultFrames
	}
	return nil
}

// lastThroughKeyframes makes a film end at the view's last keyframe, unless its length was given.
func (s *shoot) lastThroughKeyframes() error {
	keyframes := s.lens.Keyframes
	if len(keyframes) < 2 || s.set.Changed("frames") || !slices.ContainsFunc(s.outputs, isMoving) {
		return nil
	}
	frames := math.Round(keyframes[len(keyframes)-1].At*s.fps) + 1
	if frames > maxFrames {
		return fmt.Errorf("the keyframes last for more than a film's limit of %d frames", maxFrames)
	}
	s.frames = count(frames)
	return nil
}

func (s *shoot) sweptAxis() int { return strings.Index(space.AxisNames, strings.ToLower(s.sweep)) }

func (s *shoot) checkSweep() error {
	dims := s.lens.Topology.Dims()
	isAxis := len(s.sweep) == 1 && s.sweptAxis() >= 0 && s.sweptAxis() < dims
	if s.sweep != "" && (!isAxis || dims < 3) {
		return fmt.Errorf("--sweep takes one axis of a world of three or more, and this has %s", space.AxisNames[:dims])
	}
	return nil
}

func (s *shoot) size() image.Point { return image.Pt(s.width, s.height) }
func (s *shoot) lastFrame() int64  { return int64(s.frames) - 1 }

// prepare makes the world and starts the films, having first found whatever is wrong with the call.
func (s *shoot) prepare(args []string) error {
	if err := s.checkFormats(); err != nil {
		return err
	}
	if err := s.settleMotion(); err != nil {
		return err
	}
	if err := checkPictureSize(s.width, s.height); err != nil {
		return err
	}
	config, err := s.load(args)
	if err != nil {
		return err
	}
	s.config = config
	s.lens = stage.Lens(config.Topology, config.Rule, config.View, s.width, s.height)
	if err := s.lastThroughKeyframes(); err != nil {
		return err
	}
	if err := s.checkSweep(); err != nil {
		return err
	}
	if err := s.checkPaths(s.inputs(args, config)); err != nil {
		return err
	}
	if err := s.openFiles(); err != nil {
		return err
	}
	options := s.options
	options.MaxMemory = max(1, options.MaxMemory-s.filmMemory)
	s.world, err = newWorld(config, options)
	dropCells(config)
	return err
}

func (s *shoot) execute(args []string) error {
	defer s.abortFilms()
	if err := s.prepare(args); err != nil {
		return s.explainMemory(err)
	}
	draw, closeContext, err := openDrawing()
	if err != nil {
		return failed(err)
	}
	defer closeContext()
	stopped := s.shootAll(interruptible(), draw)
	if stopped == nil {
		s.finishFilms()
		note(s.stage.Notes()...)
	}
	if err := s.outcome(s.explainMemory(stopped)); err != nil {
		return failed(err)
	}
	if !s.json {
		if _, err := fmt.Printf("Wrote %s.\n", printable(strings.Join(s.outputs, ", "))); err != nil {
			return failed(err)
		}
	}
	return summarize(s.config, s.world, s.stepping).print(os.Stdout, s.json)
}

// explainMemory adds to an error about memory where its limit comes from.
func (s *shoot) explainMemory(err error) error {
	switch {
	case !errors.Is(err, space.ErrTooLarge):
		return err
	case s.filmMemory > 0:
		return fmt.Errorf("%w; that limit is what an MP4's %d MiB leave of --max-memory", err, s.filmMemory>>20)
	}
	return fmt.Errorf("%w; --max-memory sets the limit", err)
}
