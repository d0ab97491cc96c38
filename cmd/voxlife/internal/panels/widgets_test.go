//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"testing"

	"github.com/voxlife/voxlife/render3d/display"
)

func TestATextIsCutBetweenCharacters(t *testing.T) {
	for most, want := range []string{"", "a", "a", "aé", "aé", "aé", "aé火", "aé火"} {
		if got := cutShort("aé火", most); got != want {
			t.Errorf("%d bytes are %q, want %q", most, got, want)
		}
	}
}

func TestNoPartOfALabelIsHidden(t *testing.T) {
	if got := asLabel("a###b.rle"); got != "a# # #b.rle" {
		t.Errorf("the label is %q", got)
	}
}

func TestAPopulationIsSpelledInAFewCharacters(t *testing.T) {
	spellings := map[float64]string{9999: "9,999", 12_345: "12.3k", 999_499: "999k", 999_999: "1M", 2e34: "2e+34"}
	for n, want := range spellings {
		if got := shortNumber(n); got != want {
			t.Errorf("%v is %q, want %q", n, got, want)
		}
	}
}

func TestAFieldReadsANumberAsPeopleTypeIt(t *testing.T) {
	h := newHand(t, "block", 1)
	h.click("tab World")
	for typed, want := range map[string]int64{"1,000": 1000, "2e3": 2000, "2^10": 1024, "-7": -7, "+5": 5} {
		h.click("##Seed")
		for _, character := range typed {
			h.Feed(display.Event{Kind: display.Typed, Text: string(character)})
		}
		h.enter("")
		same(h, "the seed "+typed, h.doc().Config().Soup.Seed, want)
	}
}
