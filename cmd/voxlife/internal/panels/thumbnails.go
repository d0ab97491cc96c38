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
		host: host, presets: configs.Presets(), textures: map[thumbnailKey]*imgui.TextureRef{}, stop: stop,
		wanted: make(chan thumbnailKey, maxThumbnails), made: make(chan thumbnail, maxThumbnails),
	}
	t.working.Go(func() {
		for key := range t.wanted {
			config, err := configs.LoadEmbedded(key.source)
			if err != nil || ctx.Err() != nil {
				continue
			}
			generation := int64(0)
			for _, expect := range config.Expect {
				generation = expect.Generation
			}
			if picture, err := stage.Thumbnail(ctx, config, generation, key.side); err == nil {
				t.made <- thumbnail{key, picture}
				host.Wake()
			}
		}
	})
	return t
}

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
