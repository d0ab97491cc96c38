//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
)

func TestLeniasSlidersChangeTheRunningRule(t *testing.T) {
	h := newHand(t, "orbium", 1)
	h.pointAt("##Mu", 0.5)
	h.feed(buttonDown)
	h.pointAt("##Mu", 0.8)
	h.pointAt("##Mu", 0.999)
	h.feed(buttonUp)
	same(h, "the rule", h.doc().RuleName(), "Lenia(R=13,T=10,b=[1],m=0.6,s=0.015)")
	h.click("menu Edit", "item Undo")
	h.click("##Core", "step")
	same(h, "the rule, after one undo,", h.doc().RuleName(), "Lenia(R=13,T=10,b=[1],m=0.15,s=0.015,kn=3)")

	h.clickAt("##Peak 1", 0.001)
	same(h, "the only peak, which cannot be 0,", h.ui.facts.lenia.Numbers().Peaks[0], 1)
}

func TestLeniasCurvesAreDrawnAtEveryNarrowWidth(t *testing.T) {
	h := newHand(t, "orbium", 1)
	for width := 1; width < 140; width++ {
		h.Layout(image.Pt(width, 600), time.Second/60)
		_, isDrawn := h.ui.places["kernel"]
		same(h, "the kernel being drawn", isDrawn, true)
	}
}

func TestAListOfCreaturesOpensInTheBrowser(t *testing.T) {
	const list = `[
		{"code": "A", "name": "One", "params": {"R": 5, "T": 10, "b": "1", "m": 0.1, "s": 0.05}, "cells": "o!"},
		{"code": "B", "name": "Two", "params": {"R": 4, "T": 10, "b": "1", "m": 0.1, "s": 0.05}, "cells": "o%o!"}
	]`
	path := filepath.Join(t.TempDir(), "list.json")
	if err := os.WriteFile(path, []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
	h := newHand(t, "conway", 1)
	h.bench.Send(workbench.Open(path))
	h.feed()
	h.feed()
	h.click("tile B")
	same(h, "the title", h.doc().Title(), "Two")
	same(h, "the dimension", h.doc().Topology.Dims(), 3)
	h.click("tile A")
	same(h, "the title", h.doc().Title(), "One")
}
