package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

const tableHead = "| Workload | Voxlife | Baseline | Ratio |\n|---|---|---|---|"

func tableRow(r result) string {
	spell := func(rate float64) string {
		if r.against.wholeRuns {
			return fmt.Sprintf("%.2f s", 1/rate)
		}
		if rate < 1e8 {
			return fmt.Sprintf("%.0f M/s", rate/1e6)
		}
		return fmt.Sprintf("%.1f G/s", rate/1e9)
	}
	return fmt.Sprintf("| %s | %s | %s, %s | %.2f |",
		r.name, spell(r.ourRate), r.against.name, spell(r.baselineRate), r.ratio())
}

// The chart's measures, in pixels.
const (
	margin      = 16
	firstRowTop = 44
	rowHeight   = 24
	barHeight   = 16
	textDrop    = 13  // from the top of a bar to the baseline of its labels
	labelGap    = 8   // between a bar and its ratio
	equalSpeedX = 310 // where a ratio of 1 lies
	tenfoldBar  = 140 // the length for a ratio of 10
)

const chartFrame = `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="%d"` +
	` font-family="sans-serif" font-size="13" fill="#202838">
<rect width="100%%" height="100%%" fill="#f3f1ec"/>
<text x="%d" y="24" font-weight="bold">Speed over the baseline (logarithmic; the line is equal speed)</text>
%s<rect x="%d" y="36" width="1" height="86%%"/>
</svg>
`

// chart draws each ratio as a bar, from the line where it would be 1.
func chart(results []result) string {
	var bars strings.Builder
	top := firstRowTop
	for _, r := range results {
		length := tenfoldBar * math.Log10(r.ratio())
		left := equalSpeedX + min(length, 0)
		right := equalSpeedX + max(length, 0)
		fmt.Fprintf(&bars, `<text x="%d" y="%d">%s</text>`, margin, top+textDrop, html.EscapeString(r.name))
		fmt.Fprintf(&bars, `<rect x="%.0f" y="%d" width="%.0f" height="%d" fill="%s"/>`,
			left, top, right-left, barHeight, r.against.color)
		fmt.Fprintf(&bars, `<text x="%.0f" y="%d">%.2f× %s</text>`+"\n",
			right+labelGap, top+textDrop, r.ratio(), r.against.name)
		top += rowHeight
	}
	return fmt.Sprintf(chartFrame, top+margin, margin, bars.String(), equalSpeedX)
}
