package engine

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
)

// Submission is a message that a node's application sends at a given time.
type Submission struct {
	At   mesh.Time
	Node int
	mesh.Message
}

// CheckTime refuses a time at which no message can be sent.
func CheckTime(at, latest mesh.Time) error {
	switch {
	case at < 0:
		return i18n.Errorf("the time of a message cannot be negative")
	case at > latest:
		return i18n.Errorf("the time of a message is at most %d ms", latest)
	}
	return nil
}

// SortSubmissions orders messages by time, keeping the order of those in one millisecond.
func SortSubmissions(submissions []Submission) {
	slices.SortStableFunc(submissions, func(a, b Submission) int { return cmp.Compare(a.At, b.At) })
}

// Play runs up to each of the sorted submissions in turn and hands it to its node.
func (e *Engine) Play(ctx context.Context, submissions []Submission) error {
	for _, s := range submissions {
		if err := e.RunUntil(ctx, s.At); err != nil {
			return err
		}
		e.Submit(s.Node, s.Message)
	}
	return nil
}
