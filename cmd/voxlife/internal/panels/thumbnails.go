//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"context"
	"image"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
)

// thumbnails makes the pictures of presets and patterns in the background, each when it first comes into sight.
type thumbnails struct {
	host     Host
	presets  []configs.Preset
	textures map[thumbnailKey]*imgui.TextureRef // nil until made
	wanted   chan thumbnailKey
	made     chan thumbnail
	stop     context.CancelFunc
	working  sync.WaitGroup
}

// A thumbnailKey has the side in pixels, so that a screen of another density gets sharp pictures of its own.
type thumbnailKey struct {
	source string
	side   int
}

// thumbnailSide is for a screen of ordinary density.
const thumbnailSide = 92

type thumbnail struct {
	key     thumbnailKey
	picture *image.RGBA
}

// maxThumbnails is more than there are presets and patterns, so the queues never block.
const maxThumbnails = 1024

func newThumbnails(host Host) *thumbnails {
	ctx, stop := context.WithCancel(context.Background())
	t := &thumbnails{
		host:     host,
		presets:  configs.Presets(),
		textures: map[thumbnailKey]*imgui.TextureRef{},
		wanted:   make(chan thumbnailKey, maxThumbnails),
		made:     make(chan thumbnail, maxThumbnails),
		stop:     stop,
	}
	t.working.Go(func() {
		for key := range t.wanted {
			if picture, err := drawThumbnail(ctx, key); err == nil {
				t.made <- thumbnail{key, picture}
				host.Wake()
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
	config, err := configs.LoadEmbedded(key.source)
	if err != nil {
		return nil, err
	}
	generation := int64(0)
	if len(config.Expect) > 0 {
		generation = config.Expect[len(config.Expect)-1].Generation
	}
	return stage.Thumbnail(ctx, config, generation, key.side)
}

// texture returns nil until the picture has been made.
func (t *thumbnails) texture(source string) *imgui.TextureRef {
	key := thumbnailKey{source, int(thumbnailSide * t.host.Scale())}
	for len(t.made) > 0 {
		done := <-t.made
		t.textures[done.key] = imgui.NewTextureRefTextureID(imgui.TextureID(t.host.Texture(done.picture)))
	}
	texture, asked := t.textures[key]
	if !asked {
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
