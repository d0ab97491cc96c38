package hunt

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image/png"
	"io"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/output"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/stage"
	"github.com/voxlife/voxlife/patterns"
	"github.com/voxlife/voxlife/patterns/census"
	"github.com/voxlife/voxlife/world/space"
)

// GalleryName is the page that a survey writes.
const GalleryName = "index.html"

//go:embed gallery.html
var galleryPage string

type card struct {
	Result
	Description string
	Rank        int // of its behavior, the liveliest first
	Picture     template.URL
}

func (l *Ledger) writeGallery() error {
	cards := make([]card, len(l.Rules))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, result := range l.Rules {
		group.Go(func() (err error) {
			cards[i], err = l.writeRule(result)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	behaviors := census.Behaviors()
	slices.Reverse(behaviors)
	return output.Write(filepath.Join(l.dir, GalleryName), func(w io.Writer) error {
		return template.Must(template.New("").Parse(galleryPage)).Execute(w, struct {
			Plan      Plan
			Size      string
			Behaviors []census.Behavior
			Cards     []card
		}{l.Plan, space.BoxOfSize(space.Point{}, l.Plan.Series.Size...).Size().Join(len(l.Plan.Series.Size), "x"), behaviors, cards})
	})
}

// writeRule writes a rule's config, seeded with a soup that shows its behavior, and returns its card.
func (l *Ledger) writeRule(result Result) (card, error) {
	config, err := l.config(result.Index)
	if err != nil {
		return card{}, err
	}
	c := card{Result: result, Description: config.Description, Rank: len(census.Behaviors()) - slices.Index(census.Behaviors(), result.Behavior)}
	dims := config.Topology.Dims()
	if config.Cells, err = space.Collect(l.Plan.Series.Soup(result.Soup), dims, space.NoLimit); err != nil {
		return c, err
	}
	if result.Behavior == census.RuleGrows || result.Behavior == census.RuleBoils { // walls keep it runnable for ever
		side := max([]int64{1: 512, 256, 64, 24, 12, 8}[dims], slices.Max(l.Plan.Series.Size))
		config.Topology, _ = space.NewTopology(slices.Repeat([]space.Axis{space.CenteredAxis(side, space.Dead)}, dims)...)
	}
	config.Comments = []string{"In a survey, this rule " + string(result.Behavior) + "."}
	if err := writeConfig(filepath.Join(l.dir, result.File()), config); err != nil {
		return c, err
	}
	generations := map[census.Behavior]int64{census.RuleDies: 2, census.RuleGrows: 30, census.RuleBoils: 30, census.RuleFreezes: 200, census.RuleOscillates: 200}[result.Behavior]
	if len(result.Ships) > 0 {
		ship, err := patterns.DecodeCode(result.Ships[0].Code)
		if err != nil {
			return c, err
		}
		config.Cells = ship.Cells
	}
	picture, err := stage.Thumbnail(context.Background(), config, generations, 160)
	var encoded bytes.Buffer
	if err == nil {
		err = png.Encode(&encoded, picture)
	}
	c.Picture = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()))
	return c, err
}
