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

// pictureFormat has no write, since a picture takes more than a config. See [Config.WritePNG].
var pictureFormat = format{
	suffix:    ".png",
	recognize: func(raw, _ []byte) bool { return bytes.HasPrefix(raw, []byte(pngMagic)) },
	read:      readPicture,
}

// A cappedBuffer refuses to reach its limit.
type cappedBuffer struct {
	data  []byte
	limit int
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if len(b.data)+len(data) >= b.limit {
		return 0, space.ErrTooLarge
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

// WritePNG writes a picture of the world that [Load] can open again. It carries
// the saved world if that is under 1 MiB. Otherwise it carries the config of start, as text.
// If the picture has an Opaque method, its pixels are read once, from the top down, and none are kept.
func (c *Config) WritePNG(w io.Writer, picture image.Image, start *Config) error {
	return png.Encode(&splicer{w: w, before: pngHeaderBytes, insert: c.carriedChunk(start)}, picture)
}

func (c *Config) carriedChunk(start *Config) []byte {
	saved := cappedBuffer{limit: maxEmbedded}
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

func readPicture(r io.Reader, name string, limit int64) (*origin, error) {
	_, err := io.CopyN(io.Discard, r, int64(len(pngMagic)))
	for err == nil {
		var chunk pictureChunk
		chunk, err = nextPictureChunk(r)
		if chunk.kind == worldChunk {
			return readSaved(bytes.NewReader(chunk.data), name, limit)
		}
		if text, ok := strings.CutPrefix(string(chunk.data), configKeyword); ok {
			doc, err := parseDocument(text, name)
			note := name + " was too large a world to carry whole; it holds only its config"
			return &origin{name: name, doc: doc, note: note}, err
		}
	}
	if errors.Is(err, errDamagedPicture) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return nil, fmt.Errorf("%s: the picture holds no world; only a PNG that Voxlife drew does, "+
		"and editors may strip it", name)
}

var errDamagedPicture = errors.New("the picture is damaged or cut short")

type pictureChunk struct {
	kind string
	data []byte
}

// nextPictureChunk reads one chunk of a PNG. For one that cannot hold a world or a config, it returns the zero value.
func nextPictureChunk(r io.Reader) (pictureChunk, error) {
	var head [8]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return pictureChunk{}, err
	}
	length := int64(binary.BigEndian.Uint32(head[:]))
	kind := string(head[4:])
	mayBeOurs := (kind == worldChunk || kind == "iTXt") && length <= maxConfigBytes
	if !mayBeOurs {
		_, err := io.CopyN(io.Discard, r, length+crc32.Size)
		return pictureChunk{}, err
	}
	rest, _ := io.ReadAll(io.LimitReader(r, length+crc32.Size))
	if int64(len(rest)) < length+crc32.Size {
		return pictureChunk{}, errDamagedPicture
	}
	data, checksum := rest[:length], binary.BigEndian.Uint32(rest[length:])
	if crc32.ChecksumIEEE(append([]byte(kind), data...)) != checksum {
		return pictureChunk{}, errDamagedPicture
	}
	return pictureChunk{kind, data}, nil
}
