package workbench

import (
	"strings"
	"testing"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/edit"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/world/space"
)

const pastedCreature = `{"name": "Bar", "params": {"R": 13, "T": 10, "b": "1", "m": 0.15, "s": 0.015}, "cells": "3o!"},`

func TestAPastedCreatureGetsAWorldThatItCanLiveIn(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.clipboard.Text = pastedCreature
	u.keys("Ctrl+V")
	if u.doc().Title() != "Bar" || u.hand.IsFloating() {
		t.Fatalf("the world is %s", u.doc().Title())
	}
	opened := u.doc().ID
	u.keys("Ctrl+V")
	if u.doc().ID != opened || !u.hand.IsFloating() {
		t.Error("a second one should be placed in the same world")
	}
}

func TestTheSoftBrushIsForContinuousRules(t *testing.T) {
	u := newUser(t, "orbium", noFlags)
	u.keys("Ctrl+N D")
	u.drag(xy{0, 0}, xy{1, 0}, xy{0, 0})
	// A dab of radius r holds πr²/3 of the state, and a stretch of one cell adds 16r/15.
	if line := u.State().StatusLine[1]; !strings.HasSuffix(line, ", mass 59.3") {
		t.Errorf("the status line says %q", line)
	}
	u.Send(openPreset("conway"))
	u.Sync()
	u.Send(Answer(1))
	u.Sync()
	if brush := u.State().Brush; brush.Shape != tools.Pen || brush.State != 1 {
		t.Errorf("the brush for Life is %+v", brush)
	}
}

func TestLiveCellsAreFullOnesUnderAContinuousRule(t *testing.T) {
	u := newUser(t, "blinker", noFlags)
	u.tell(document.SetRuleText{Text: "Lenia"})
	u.Sync()
	if mass := *u.doc().Mass; mass != 3 {
		t.Errorf("the blinker has a mass of %v", mass)
	}
	u.tell(document.Draw{Figure: edit.Figure{edit.CellBox(space.Point{5, 5})}, State: 127})
	u.tell(document.SetRuleText{Text: "Life"})
	u.Sync()
	u.expect(blinker)
}

func TestANewSoupIsLargeEnoughForACreaturesRule(t *testing.T) {
	u := newUser(t, "orbium", noFlags)
	u.keys("S")
	if mass := *u.doc().Mass; mass < 300 || mass > 400 { // a disc 52 across, with a mean of 0.165
		t.Errorf("the soup has a mass of %v", mass)
	}
}
