//go:build linux

package main

import (
	"strings"
	"testing"

	"meshplan/app/question/all"
)

func TestEveryQuestionIsTimedAtTwoSizes(t *testing.T) {
	cases := map[string]int{}
	for _, c := range commandCases {
		cases[strings.Fields(c.line)[0]]++
	}
	for _, newQuestion := range all.Questions {
		if name := newQuestion().About().Name; cases[name] < 2 {
			t.Errorf("%s has %d cases", name, cases[name])
		}
	}
}
