//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"context"
	"image"
	"sync"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/world/space"
)

// thumbnails makes the pictures of presets and patterns in the background, each when it first comes into sight.
type thumbnails struct {
	host     Host
	textures map[thumbnailKey]*imgui.TextureRef // nil until made
	wanted   chan thumbnailKey
	made     chan thumbnail
	stop     context.CancelFunc
	working  sync.WaitGroup
}

// A thumbnailKey has the side in pixels, so that a screen of another density gets sharp pictures of its own.
type thumbnailKey struct {
	source  string
	isFile  bool
	pattern *patterns.Pattern
	side    int
}

// thumbnailSide is for a screen of ordinary density.
const thumbnailSide = 128

type thumbnail struct {
	key     thumbnailKey
	picture *image.RGBA
}

// maxQueued bounds the pictures that are waiting to be made, or to be taken.
const maxQueued = 64

func newThumbnails(host Host) *thumbnails {
	ctx, stop := context.WithCancel(context.Background())
	t := &thumbnails{
		host:     host,
		textures: map[thumbnailKey]*imgui.TextureRef{},
		wanted:   make(chan thumbnailKey, maxQueued),
		made:     make(chan thumbnail, maxQueued),
		stop:     stop,
	}
	t.working.Go(func() {
		for key := range t.wanted {
			picture, err := drawThumbnail(ctx, key)
			if err != nil {
				continue
			}
			select {
			case t.made <- thumbnail{key, picture}:
				host.Wake()
			case <-ctx.Done():
			}
		}
	})
	return t
}

// drawThumbnail shows a source at the last generation of which it expects something.
func drawThumbnail(ctx context.Context, key thumbnailKey) (*image.RGBA, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if key.isFile {
		return drawFileThumbnail(ctx, key)
	}
	config, err := key.load()
	if err != nil {
		return nil, err
	}
	generation := int64(0)
	if len(config.Expect) > 0 {
		generation = config.Expect[len(config.Expect)-1].Generation
	}
	return stage.Thumbnail(ctx, config, generation, key.side)
}

func (k thumbnailKey) load() (*configs.Config, error) {
	if k.pattern != nil {
		return configs.LoadPattern(k.pattern, configs.Overrides{})
	}
	return configs.LoadEmbedded(k.source)
}

// drawFileThumbnail shows a file after a short run, if its world is small enough for that.
func drawFileThumbnail(ctx context.Context, key thumbnailKey) (*image.RGBA, error) {
	const generations, mostCells, memory, patience = 60, 1 << 24, 256 << 20, 5 * time.Second
	config, err := configs.Load(key.source, configs.Overrides{MaxMemory: memory, Marks: true})
	if err != nil {
		return nil, err
	}
	if config.Cells != nil && config.Cells.Bounds().Volume() > mostCells {
		return nil, space.ErrTooLarge
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return stage.Thumbnail(ctx, config, generations, key.side)
}

// texture returns nil until the picture has been made.
func (t *thumbnails) texture(of tile) *imgui.TextureRef {
	key := thumbnailKey{of.source, of.isFile, of.pattern, int(thumbnailSide * t.host.Scale())}
	for len(t.made) > 0 {
		done := <-t.made
		t.textures[done.key] = imgui.NewTextureRefTextureID(imgui.TextureID(t.host.Texture(done.picture)))
	}
	texture, asked := t.textures[key]
	if !asked && len(t.wanted) < maxQueued {
		t.textures[key] = nil
		t.wanted <- key
	}
	return texture
}

func (t *thumbnails) close() {
	t.stop()
	close(t.wanted)
	t.working.Wait()
}
