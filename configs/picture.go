package configs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	// pngHeaderBytes covers the magic and the IHDR chunk, which must come first.
	pngHeaderBytes = len(pngMagic) + 25
	// worldChunk is ancillary, private and safe to copy, by the case of its letters.
	worldChunk = "vxLf"
	// configKeyword starts an iTXt chunk: the keyword, no compression, no language, no translation.
	configKeyword = "Voxlife config\x00\x00\x00\x00\x00"
	maxEmbedded   = 1 << 20
)

// A cappedBuffer refuses to pass maxEmbedded.
type cappedBuffer struct{ data []byte }

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if len(b.data)+len(data) >= maxEmbedded {
		return 0, space.ErrTooLarge
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

// WritePNG writes a picture of the world that [Load] can open again. It carries
// the saved world if that is under 1 MiB. Otherwise it carries the config of start, as text.
// If the picture has an Opaque method, its pixels are read once, from the top down, and none are kept.
func (c *Config) WritePNG(w io.Writer, picture image.Image, start *Config) error {
	return png.Encode(&splicer{w: w, before: pngHeaderBytes, insert: c.pictureChunk(start)}, picture)
}

func (c *Config) pictureChunk(start *Config) []byte {
	var saved cappedBuffer
	if c.writeSaved(&saved) == nil {
		return pngChunk(worldChunk, saved.data)
	}
	recipe := *start
	recipe.View = c.View
	return pngChunk("iTXt", []byte(configKeyword+recipe.TOML()))
}

func pngChunk(kind string, data []byte) []byte {
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	chunk := slices.Concat(length, []byte(kind), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[len(length):]))
}

// A splicer passes a stream on, with something inserted in it.
type splicer struct {
	w      io.Writer
	before int    // the bytes still to pass first
	insert []byte // nil once it is written
}

func (s *splicer) Write(data []byte) (int, error) {
	if s.insert == nil || len(data) < s.before {
		s.before -= len(data)
		return s.w.Write(data)
	}
	spliced := slices.Concat(data[:s.before], s.insert, data[s.before:])
	s.insert = nil
	if _, err := s.w.Write(spliced); err != nil {
		return 0, err
	}
	return len(data), nil
}

func decodePicture(r io.Reader, name string, limit int64) (*origin, error) {
	head := make([]byte, 8)
	_, err := io.ReadFull(r, head)
	for err == nil {
		if _, err = io.ReadFull(r, head); err != nil {
			break
		}
		length, kind := int64(binary.BigEndian.Uint32(head)), string(head[4:])
		if kind != worldChunk && kind != "iTXt" || length > maxConfigBytes {
			_, err = io.CopyN(io.Discard, r, length+4)
			continue
		}
		data, _ := io.ReadAll(io.LimitReader(r, length+4))
		if int64(len(data)) < length+4 || crc32.ChecksumIEEE(append(head[4:8:8], data[:length]...)) != binary.BigEndian.Uint32(data[length:]) {
			return nil, fmt.Errorf("%s: the picture is damaged or cut short", name)
		}
		o := &origin{name: name}
		if kind == worldChunk {
			if err := o.readSaved(bytes.NewReader(data[:length]), limit); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return o, nil
		}
		if text, ok := strings.CutPrefix(string(data[:length]), configKeyword); ok {
			o.note = name + " was too large a world to carry whole; it holds only its config"
			o.doc, err = parseDocument(text, name)
			return o, err
		}
	}
	return nil, errors.New(name + ": the picture holds no world; only a PNG that Voxlife drew does, and editors may strip it")
}
