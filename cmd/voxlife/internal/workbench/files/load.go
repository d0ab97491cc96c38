package files

import (
	"context"
	"path/filepath"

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
	threads  int
	lane     task.Lane
}

// NewLoader returns a loader whose worlds run on so many threads. They pick their own engines.
func NewLoader(services document.Services, threads int) *Loader {
	return &Loader{services: services, threads: threads}
}

// Load reads a source and makes its world, as a task. done gets the contents, or the error.
func (l *Loader) Load(source Source, room Room, done func(*document.Contents, error)) {
	loading := l.services.Tasks.Begin(task.Kind{Label: "Opening " + filepath.Base(source.Name)})
	var contents *document.Contents
	loading.Go(&l.lane, func(ctx context.Context) (err error) {
		contents, err = task.Abandonable(ctx, func() (*document.Contents, error) { return l.Read(source, room) })
		return err
	}, func(err error) { done(contents, err) })
}

// Read is [Loader.Load] at once, for a source that is known to be small. Any goroutine may call it.
func (l *Loader) Read(source Source, room Room) (*document.Contents, error) {
	overrides := configs.Overrides{MaxMemory: l.services.Budget.Limit()}
	config, err := source.read(overrides)
	if err != nil {
		return nil, err
	}
	options := world.Options{Threads: l.threads, MaxMemory: room(config.Topology)}
	return Prepare(config, source.Name, overrides, options)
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
	contents.Path = pathOfDocument(source)
	contents.Overrides = overrides
	return contents, nil
}
