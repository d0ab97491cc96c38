//go:build cgo && !nopanels && !(linux && arm64)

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
	textures map[string]*imgui.TextureRef // nil until made
	wanted   chan string
	made     chan thumbnail
	stop     context.CancelFunc
	working  sync.WaitGroup
}

type thumbnail struct {
	key     string
	picture *image.RGBA
}

// maxThumbnails is more than there are presets and patterns, so the queues never block.
const maxThumbnails = 1024

func newThumbnails(host Host) *thumbnails {
	ctx, stop := context.WithCancel(context.Background())
	t := &thumbnails{
		host: host, presets: configs.Presets(), textures: map[string]*imgui.TextureRef{}, stop: stop,
		wanted: make(chan string, maxThumbnails), made: make(chan thumbnail, maxThumbnails),
	}
	t.working.Go(func() {
		for key := range t.wanted {
			config, err := configs.LoadEmbedded(key)
			if err != nil || ctx.Err() != nil {
				continue
			}
			generation := int64(0)
			for _, expect := range config.Expect {
				generation = expect.Generation
			}
			if picture, err := stage.Thumbnail(ctx, config, generation, int(92*host.Scale)); err == nil {
				t.made <- thumbnail{key, picture}
				host.Wake()
			}
		}
	})
	return t
}

func (t *thumbnails) texture(key string) *imgui.TextureRef {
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
