package files

import (
	"context"
	"os"
	"path/filepath"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/task"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A Source is something to open.
type Source struct {
	// Name is any SOURCE of the command line.
	Name string
	// Embedded says that it names a preset or a library pattern, which no file may stand in for.
	Embedded bool
}

// A Room says how many bytes a new world of a topology may take. Any goroutine may call it.
type Room func(space.Topology) int64

// A Loader makes sources ready to be opened, in the order in which they are asked for.
type Loader struct {
	services document.Services
	shared   world.Options
	lane     task.Lane
}

// NewLoader returns a loader whose worlds have the threads and the device of some options. They pick their own engines.
func NewLoader(services document.Services, options world.Options) *Loader {
	return &Loader{services: services, shared: world.Options{Threads: options.Threads, Device: options.Device}}
}

// Load reads a source and makes its world, as a task. done gets the contents, or the error.
func (l *Loader) Load(source Source, room Room, done func(*document.Contents, error)) {
	l.prepare("Opening "+filepath.Base(source.Name), func(ctx context.Context) (*document.Contents, error) {
		return task.Abandonable(ctx, func() (*document.Contents, error) { return l.Read(source, room) })
	}, done)
}

// A Maker gives a config that comes from no file. It runs on another goroutine.
type Maker func(context.Context) (*configs.Config, error)

// Make is [Loader.Load] for a config that is made on the spot. The label says what is going on.
func (l *Loader) Make(label string, maker Maker, room Room, done func(*document.Contents, error)) {
	l.prepare(label, func(ctx context.Context) (*document.Contents, error) {
		config, err := maker(ctx)
		if err != nil {
			return nil, err
		}
		return Prepare(config, "", l.services.Overrides(), l.options(config, room))
	}, done)
}

func (l *Loader) prepare(
	label string, work func(context.Context) (*document.Contents, error), done func(*document.Contents, error),
) {
	var contents *document.Contents
	l.services.Tasks.Begin(task.Kind{Label: label}).Go(&l.lane, func(ctx context.Context) (err error) {
		contents, err = work(ctx)
		return err
	}, func(err error) { done(contents, err) })
}

// Read is [Loader.Load] at once, for a source that is known to be small. Any goroutine may call it.
func (l *Loader) Read(source Source, room Room) (*document.Contents, error) {
	config, err := source.read(l.services.Overrides())
	if err != nil {
		return nil, err
	}
	return Prepare(config, source.File(), l.services.Overrides(), l.options(config, room))
}

func (l *Loader) options(config *configs.Config, room Room) world.Options {
	options := l.shared
	options.MaxMemory = room(config.Topology)
	return options
}

// File returns the source's name, unless no file can have been read for it.
func (s Source) File() string {
	if s.Embedded {
		return ""
	}
	return s.Name
}

func (s Source) read(overrides configs.Overrides) (*configs.Config, error) {
	if s.Embedded {
		return configs.LoadEmbedded(s.Name)
	}
	return configs.Load(s.Name, overrides)
}

// Prepare makes the world of a config that was loaded from a source. Any goroutine may call it.
func Prepare(
	config *configs.Config, source string, overrides configs.Overrides, options world.Options,
) (*document.Contents, error) {
	contents, err := document.Prepare(config, options)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(source); err == nil && info.Mode().IsRegular() {
		contents.File = source
	}
	if output.Extension(source) == SavedSuffix { // Save never writes over another kind of file that was only opened
		contents.Path = source
	}
	contents.Overrides = overrides
	return contents, nil
}
