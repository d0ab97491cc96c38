package hunt

// This file has what the pages of searches and surveys share. Each is one file, with its pictures in it.

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/png"
	"io"
	"iter"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// PageName is the page that a search or a survey writes.
const PageName = "index.html"

//go:embed *.html
var templates embed.FS

// A page is what a template is given.
type page[Head, Card any] struct {
	Head Head
	// Soups says what the soups were.
	Soups string
	Cards iter.Seq[Card]
}

// writePage makes a card of each subject, on all threads, and writes them with a template of that name.
func writePage[Head, Subject, Card any](
	l *Ledger, name string, head Head, subjects []Subject, cardOf func(Subject) (Card, error),
) error {
	const cardsAtOnce = 128 // keeps the threads busy, and the pictures of a large page out of memory
	content := page[Head, Card]{Head: head, Soups: describeSoups(l.Plan.Series)}
	var cardErr error
	content.Cards = func(yield func(Card) bool) {
		for some := range slices.Chunk(subjects, cardsAtOnce) {
			cards := make([]Card, len(some))
			var group errgroup.Group
			group.SetLimit(l.budget.Threads())
			for i, subject := range some {
				group.Go(func() (err error) {
					cards[i], err = cardOf(subject)
					return err
				})
			}
			cardErr = group.Wait()
			for _, card := range cards {
				if cardErr != nil || !yield(card) {
					return
				}
			}
		}
	}
	return output.Write(filepath.Join(l.dir, PageName), func(w io.Writer) error {
		err := template.Must(template.ParseFS(templates, name, "page.html")).Execute(w, content)
		return cmp.Or(cardErr, err)
	})
}

func describeSoups(s census.Soups) string {
	size := "size " + space.BoxOfSize(space.Point{}, s.Size...).Size().Join(len(s.Size), "x")
	if s.MinSide > 0 {
		size = fmt.Sprintf("sides from %d to %d", s.MinSide, slices.Max(s.Size))
	}
	density := fmt.Sprint(s.Density)
	if s.MaxDensity > 0 {
		density += fmt.Sprint(" to ", s.MaxDensity)
	}
	symmetries := []string{string(s.Symmetry)}
	for _, other := range s.OtherSymmetries {
		symmetries = append(symmetries, string(other))
	}
	symmetry := english.WordSeries(symmetries, "or")
	return fmt.Sprintf("%s; density %s; symmetry %s; seed %d", size, density, symmetry, s.Seed)
}

// picture shows a config's cells after so many generations.
func (l *Ledger) picture(config *configs.Config, generations int64) (template.URL, error) {
	var encoded bytes.Buffer
	err := l.budget.Do("the picture of "+config.Name, func(maxMemory int64) error {
		picture, err := thumbnail(config, generations, maxMemory)
		if err != nil {
			return err
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture)
	})
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())), err
}

func thumbnail(config *configs.Config, generations, maxMemory int64) (*image.RGBA, error) {
	const side = 160
	ctx := context.Background() // an interrupted hunt still gets its page
	if stage.IsHistory(config.Topology, &config.View) {
		return stage.Thumbnail(ctx, config, generations, side) // a line of cells, which is small
	}
	// The world is stepped here, where it has a limit. The thumbnail then takes as much again, for its frame.
	w, err := config.NewWorld(world.Options{Threads: 1, MaxMemory: maxMemory / 2})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if err := w.Step(ctx, generations); err != nil {
		return nil, err
	}
	return stage.Thumbnail(ctx, config.At(w), 0, side)
}
