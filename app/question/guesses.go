package question

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/guess"
)

// guessWarning returns what to say of the guesses that a question's answer rests on. That is nothing for
// most scenes.
func (w *World) guessWarning(q Question) func() string {
	if w.Scene == nil || q.About().Linkless {
		return func() string { return "" }
	}
	if subjects := w.subjects(q); subjects != nil {
		return func() string { return linkwords.GuessedHeights(subjects) }
	}
	nodes, redrawn := w.Scene.Enabled(), w.Studied && guess.Drawn(w.Scene)
	return func() string { return linkwords.Guesses(nodes, redrawn) }
}

// subjects returns the nodes that were asked about, if no others play a part: the ends of a path, or
// those whose coverage is mapped.
func (w *World) subjects(q Question) (nodes []*model.Node) {
	about := q.About()
	if about.Topic != Links && about.Topic != Siting {
		return nil
	}
	for _, in := range q.Inputs() {
		if !in.Argument || in.Kind != model.NodeKind {
			continue
		}
		for _, name := range w.values[in.Key] {
			if n, err := w.Scene.Find(name); err == nil {
				nodes = append(nodes, n)
			}
		}
	}
	if len(nodes) < 2 && !about.Layer {
		return nil
	}
	return nodes
}

// warned adds a warning to an answer, unless it is empty.
func warned(describe Describe, warning func() string) Describe {
	return func() *answer.Answer {
		a := describe()
		if text := warning(); text != "" {
			a.Warnings = append(slices.Clip(a.Warnings), text)
		}
		return a
	}
}
