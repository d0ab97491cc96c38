package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

// rates returns a contender that has these rates in turn.
func rates(list ...float64) contender {
	return func() (float64, error) {
		rate := list[0]
		list = list[1:]
		return rate, nil
	}
}

func TestTheRoundWithTheMedianRatioCounts(t *testing.T) {
	// The ratios are 9, 1, 8, 2, 7, 3, 6, 4 and 5. Neither side has its own median in the last round.
	ours := rates(9e9, 1e9, 8e9, 2e9, 7e9, 3e9, 6e9, 4e9, 50e9)
	theirs := rates(1e9, 1e9, 1e9, 1e9, 1e9, 1e9, 1e9, 1e9, 10e9)
	median, err := medianRound(workload{"cube", plainC, ours, theirs})
	const want = "| cube | 50.0 G/s | C, 10.0 G/s | 5.00 |"
	if got := tableRow(median); err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestARaceFailsIfThePopulationsDiffer(t *testing.T) {
	r := &race{pattern: existing("a.rle")}
	endingWith := func(population string) contender {
		return r.timed(func(string) (string, error) { return population, nil })
	}
	_, err := medianRound(workload{"soup", golly, endingWith("116"), endingWith("117")})
	if err == nil || !strings.Contains(err.Error(), "117 and 116 differ") {
		t.Errorf("got %v", err)
	}
}

func TestBarsRunBothWaysFromTheLineOfEqualSpeed(t *testing.T) {
	w := workload{name: "a < b", against: golly}
	var svg struct {
		Rects []struct {
			X     string `xml:"x,attr"`
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(chart([]result{{w, 10, 1}, {w, 1, 10}})), &svg); err != nil {
		t.Fatal(err)
	}
	faster, slower := svg.Rects[1], svg.Rects[2]
	if faster.X != "310" || faster.Width != "140" || slower.X != "170" || slower.Width != "140" {
		t.Errorf("the bars are %v and %v", faster, slower)
	}
}
