package hunt

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image"
	"image/png"
	"io"
	"iter"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// GalleryName is the page that a survey writes.
const GalleryName = "index.html"

//go:embed gallery.html
var galleryPage string

// A gallery is what the page's template is given.
type gallery struct {
	Plan      Plan
	Size      string
	Behaviors []census.Behavior
	Cards     iter.Seq[card]
}

type card struct {
	Result
	Description string
	Rank        int // of its behavior, the liveliest first
	Picture     template.URL
}

// cardsAtOnce keeps the threads busy, and the pictures of a large survey out of memory.
const cardsAtOnce = 128

func (l *Ledger) writeGallery() error {
	size := l.Plan.Series.Size
	page := gallery{
		Plan:      l.Plan,
		Size:      space.BoxOfSize(space.Point{}, size...).Size().Join(len(size), "x"),
		Behaviors: census.Behaviors(),
	}
	slices.Reverse(page.Behaviors)
	var cardErr error
	page.Cards = func(yield func(card) bool) {
		for results := range slices.Chunk(l.Rules, cardsAtOnce) {
			var cards []card
			cards, cardErr = l.writeRules(results)
			if cardErr != nil {
				return
			}
			for _, c := range cards {
				if !yield(c) {
					return
				}
			}
		}
	}
	return output.Write(filepath.Join(l.dir, GalleryName), func(w io.Writer) error {
		err := template.Must(template.New("").Parse(galleryPage)).Execute(w, page)
		return cmp.Or(cardErr, err)
	})
}

func (l *Ledger) writeRules(results []Result) ([]card, error) {
	cards := make([]card, len(results))
	var group errgroup.Group
	group.SetLimit(l.budget.Threads())
	for i, result := range results {
		group.Go(func() (err error) {
			cards[i], err = l.writeRule(result)
			return err
		})
	}
	return cards, group.Wait()
}

// writeRule writes a rule's config, seeded with a soup that shows its behavior, and returns its card.
func (l *Ledger) writeRule(result Result) (card, error) {
	config, err := l.Config(result.Index)
	if err != nil {
		return card{}, err
	}
	dims := config.Topology.Dims()
	config.Cells, err = space.Collect(l.Plan.Series.Soup(result.Soup), dims, space.NoLimit)
	if err != nil {
		return card{}, err
	}
	if result.Behavior == census.RuleGrows || result.Behavior == census.RuleBoils { // walls keep it runnable for ever
		side := max([]int64{1: 512, 256, 64, 24, 12, 8}[dims], slices.Max(l.Plan.Series.Size))
		walled := slices.Repeat([]space.Axis{space.CenteredAxis(side, space.Dead)}, dims)
		config.Topology, _ = space.NewTopology(walled...)
	}
	config.Comments = []string{"In a survey, this rule " + string(result.Behavior) + "."}
	if err := writeConfig(filepath.Join(l.dir, result.File()), config); err != nil {
		return card{}, err
	}
	picture, err := l.picture(config, result)
	rank := len(census.Behaviors()) - slices.Index(census.Behaviors(), result.Behavior)
	return card{Result: result, Description: config.Description, Rank: rank, Picture: picture}, err
}

// pictureGenerations is how far a soup is run to show each behavior.
var pictureGenerations = map[census.Behavior]int64{
	census.RuleDies: 2, census.RuleGrows: 30, census.RuleBoils: 30, census.RuleFreezes: 200, census.RuleOscillates: 200,
}

// picture shows a rule's commonest ship, or else its config's soup. It changes the config's cells.
func (l *Ledger) picture(config *configs.Config, result Result) (template.URL, error) {
	if len(result.Ships) > 0 {
		ship, err := patterns.DecodeCode(result.Ships[0].Code)
		if err != nil {
			return "", err
		}
		config.Cells = ship.Cells
	}
	var encoded bytes.Buffer
	err := l.budget.Do("the picture of "+result.Name, func(maxMemory int64) error {
		picture, err := thumbnail(config, pictureGenerations[result.Behavior], maxMemory)
		if err != nil {
			return err
		}
		return png.Encode(&encoded, picture)
	})
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())), err
}

func thumbnail(config *configs.Config, generations, maxMemory int64) (*image.RGBA, error) {
	const side = 160
	ctx := context.Background() // an interrupted survey still gets its gallery
	if stage.IsHistory(config.Topology, &config.View) {
		return stage.Thumbnail(ctx, config, generations, side) // a line of cells, which is small
	}
	// The world is stepped here, where it has a limit. The thumbnail then takes as much again, for its frame.
	w, err := config.NewWorld(world.Options{Threads: 1, MaxMemory: maxMemory / 2})
	if err != nil {
		return nil, err
	}
	if err := w.Step(ctx, generations); err != nil {
		return nil, err
	}
	return stage.Thumbnail(ctx, config.At(w), 0, side)
}
