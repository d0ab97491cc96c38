package message

import (
	"context"
	"fmt"
	"testing"
)

func TestStoppedWorkIsNoFailure(t *testing.T) {
	var board Board
	board.Tell("one", "two")
	board.Fail(nil)
	board.Fail(fmt.Errorf("cannot write: %w", context.Canceled))
	if notice := board.Notice(); notice.Text != "one\ntwo" || notice.IsError {
		t.Errorf("the notice is %+v", notice)
	}
}

func TestAnAnswerMayAskTheNextQuestion(t *testing.T) {
	var board Board
	answered := false
	second := func() { board.Ask("Second?", Choice{Label: "Yes", Do: func() { answered = true }}) }
	board.Ask("First?", Choice{Label: "Go on", Do: second})
	board.Answer(0)
	if board.Question().Text != "Second?" {
		t.Fatalf("the question is %+v", board.Question())
	}
	board.Answer(1) // there is no such choice
	if board.IsAsking() || answered {
		t.Errorf("it is asking: %v; it was answered: %v", board.IsAsking(), answered)
	}
}

func TestGrouped(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", -100: "-100", -1234567: "-1,234,567"} {
		if got := Grouped(n); got != want {
			t.Errorf("%d is spelt %s, want %s", n, got, want)
		}
	}
}
