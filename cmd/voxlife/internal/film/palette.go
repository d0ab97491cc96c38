package film

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

const (
	// Colors that agree in their top bucketBits bits share a bucket.
	bucketBits  = 6
	bucketCount = 1 << (3 * bucketBits)
	paletteSize = 256
	// transparentIndex is the palette's entry for the pixels whose alpha is under minOpaque.
	transparentIndex = 0
	minOpaque        = 128
)

// A histogram counts a film's colors, so that one palette serves all of its frames and nothing flickers.
type histogram struct {
	buckets    [bucketCount]bucket
	seeThrough bool
}

type bucket struct {
	sum    [3]uint64
	pixels uint64
}

func (b *bucket) mean(channel int) float64 { return float64(b.sum[channel]) / float64(b.pixels) }

func bucketKey(pixel []uint8) int {
	const shift = 8 - bucketBits
	return int(pixel[0]>>shift)<<(2*bucketBits) | int(pixel[1]>>shift)<<bucketBits | int(pixel[2]>>shift)
}

func (h *histogram) add(row []uint8) {
	for pixel := range slices.Chunk(row, bytesPerPixel) {
		b := &h.buckets[bucketKey(pixel)]
		b.pixels++
		for channel := range b.sum {
			b.sum[channel] += uint64(pixel[channel])
		}
		if pixel[3] < minOpaque {
			h.seeThrough = true
		}
	}
}

// A cluster is the buckets that will share a palette entry.
type cluster struct {
	keys         []int
	mean, spread [3]float64
}

func (c cluster) widest() float64 { return slices.Max(c.spread[:]) }

func (h *histogram) cluster(keys []int) cluster {
	c, pixels := cluster{keys: keys}, 0.0
	for _, key := range keys {
		pixels += float64(h.buckets[key].pixels)
	}
	for channel := range c.mean {
		for _, key := range keys {
			c.mean[channel] += float64(h.buckets[key].sum[channel]) / pixels
		}
		for _, key := range keys {
			b := &h.buckets[key]
			distance := b.mean(channel) - c.mean[channel]
			// The root keeps a large background from taking the palette.
			c.spread[channel] += math.Sqrt(float64(b.pixels)) * (distance * distance)
		}
	}
	return c
}

// clusters splits the cluster with the most spread, at its mean, until there is one for each opaque entry.
func (h *histogram) clusters() []cluster {
	var used []int
	for key := range h.buckets {
		if h.buckets[key].pixels > 0 {
			used = append(used, key)
		}
	}
	clusters := []cluster{h.cluster(used)}
	for len(clusters) < paletteSize-1 {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.widest(), a.widest()) })
		c := clusters[0]
		channel := slices.Index(c.spread[:], c.widest())
		level := func(key int) float64 { return h.buckets[key].mean(channel) }
		slices.SortStableFunc(c.keys, func(a, b int) int { return cmp.Compare(level(a), level(b)) })
		cut := slices.IndexFunc(c.keys, func(key int) bool { return level(key) > c.mean[channel] })
		if cut < 1 { // even the widest cluster is all one color
			break
		}
		clusters[0] = h.cluster(c.keys[:cut])
		clusters = append(clusters, h.cluster(c.keys[cut:]))
	}
	return clusters
}

// A palette is a GIF's colors, and the entry that stands for each bucket.
type palette struct {
	colors  [paletteSize]color.RGBA
	indexes [bucketCount]uint8
}

func (h *histogram) palette() *palette {
	p := new(palette)
	for i, c := range h.clusters() {
		index := uint8(transparentIndex + 1 + i)
		p.colors[index] = color.RGBA{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5), 255}
		for _, key := range c.keys {
			p.indexes[key] = index
		}
	}
	return p
}

// convert fills indexes with the entries for a row of pixels.
func (p *palette) convert(indexes, row []uint8) {
	for x := range indexes {
		pixel := row[bytesPerPixel*x:]
		indexes[x] = transparentIndex
		if pixel[3] >= minOpaque {
			indexes[x] = p.indexes[bucketKey(pixel)]
		}
	}
}
