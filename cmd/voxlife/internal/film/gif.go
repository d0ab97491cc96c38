package film

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/world/space"
)

// A gifFilm keeps its pictures until the end, so that one palette serves them all and nothing flickers.
type gifFilm struct {
	path       string
	fps        float64
	limit      int64
	pictures   []*image.RGBA
	colors     map[uint32]*bucket
	seeThrough bool
}

// A bucket is the pixels whose colors agree in their top six bits.
type bucket struct {
	sum    [3]float64
	pixels float64
	index  uint8
}

func (b *bucket) mean(channel int) float64 { return b.sum[channel] / b.pixels }

func bucketKey(pixel []uint8) uint32 {
	return uint32(pixel[0]>>2)<<12 | uint32(pixel[1]>>2)<<6 | uint32(pixel[2]>>2)
}

func (f *gifFilm) Add(picture *image.RGBA) error {
	if err := space.CheckMemory("the GIF", 1.25*float64(len(picture.Pix))*float64(len(f.pictures)+1), f.limit); err != nil {
		return err
	}
	f.pictures = append(f.pictures, picture)
	var b *bucket
	last := ^uint32(0)
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if key := bucketKey(pixel); key != last {
			if last, b = key, f.colors[key]; b == nil {
				b = new(bucket)
				f.colors[key] = b
			}
		}
		b.pixels++
		for channel := range b.sum {
			b.sum[channel] += float64(pixel[channel])
		}
		f.seeThrough = f.seeThrough || pixel[3] < 128
	}
	return nil
}

// A cluster is buckets that will share a palette entry.
type cluster struct {
	buckets []*bucket
	mean    [3]float64
	spread  [3]float64
}

func newCluster(buckets []*bucket) cluster {
	c, pixels := cluster{buckets: buckets}, 0.0
	for _, b := range buckets {
		pixels += b.pixels
	}
	for channel := range c.mean {
		for _, b := range buckets {
			c.mean[channel] += b.sum[channel] / pixels
		}
		for _, b := range buckets { // the root keeps a large background from taking the palette
			c.spread[channel] += math.Sqrt(b.pixels) * math.Pow(b.mean(channel)-c.mean[channel], 2)
		}
	}
	return c
}

func (c cluster) widest() float64 { return slices.Max(c.spread[:]) }

// palette splits the cluster with the most spread until there are 255. Entry 0 is transparent.
func (f *gifFilm) palette() color.Palette {
	var all []*bucket
	for _, key := range slices.Sorted(maps.Keys(f.colors)) {
		all = append(all, f.colors[key])
	}
	clusters := []cluster{newCluster(all)}
	for len(clusters) < 255 {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.widest(), a.widest()) })
		c := clusters[0]
		channel := slices.Index(c.spread[:], c.widest())
		slices.SortStableFunc(c.buckets, func(a, b *bucket) int { return cmp.Compare(a.mean(channel), b.mean(channel)) })
		cut := slices.IndexFunc(c.buckets, func(b *bucket) bool { return b.mean(channel) > c.mean[channel] })
		if cut < 1 {
			break
		}
		clusters[0] = newCluster(c.buckets[:cut])
		clusters = append(clusters, newCluster(c.buckets[cut:]))
	}
	palette := color.Palette{color.RGBA{}}
	for _, c := range clusters {
		for _, b := range c.buckets {
			b.index = uint8(len(palette))
		}
		palette = append(palette, color.RGBA{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5), 255})
	}
	return palette
}

func (f *gifFilm) Finish() error {
	palette, indexes := f.palette(), make([]uint8, 1<<18)
	for key, b := range f.colors {
		indexes[key] = b.index
	}
	film := &gif.GIF{}
	for i, picture := range f.pictures {
		film.Config = image.Config{ColorModel: palette, Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
		frame := image.NewPaletted(picture.Rect, palette)
		for at := range frame.Pix {
			if pixel := picture.Pix[4*at:]; pixel[3] >= 128 {
				frame.Pix[at] = indexes[bucketKey(pixel)]
			}
		}
		// Delays are in hundredths of a second, so they vary to keep the rate.
		delay := math.Round(100*float64(i+1)/f.fps) - math.Round(100*float64(i)/f.fps)
		film.Image, film.Delay = append(film.Image, frame), append(film.Delay, max(2, int(delay)))
	}
	if f.seeThrough { // or each frame would show through the next
		film.Disposal = slices.Repeat([]byte{gif.DisposalBackground}, len(film.Image))
	}
	return output.Write(f.path, func(w io.Writer) error { return gif.EncodeAll(w, film) })
}

func (f *gifFilm) Abort() { f.pictures = nil }
