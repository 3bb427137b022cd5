package answer

import (
	"context"

	"meshplan/model"
	"meshplan/model/work"
)

// Each converts a list for JSON, and gives [] and not null for an empty one.
func Each[T, Listed any](items []T, convert func(T) Listed) []Listed {
	listed := make([]Listed, len(items))
	for i, item := range items {
		listed[i] = convert(item)
	}
	return listed
}

// OrNull makes an absent value JSON's null.
func OrNull[V any](value model.Opt[V]) *V {
	if !value.Set {
		return nil
	}
	return &value.Value
}

// FourPlaces drops the digits that only make JSON longer. Adding zero turns −0 into 0.
func FourPlaces(value float64) float64 { return model.Round(value, 4) }

// Labels names nodes for JSON.
func Labels(nodes []*model.Node) []string { return Each(nodes, (*model.Node).Label) }

// Stream is the JSON {"key":[…]} of a list that is too long to hold. It is written an item at a time.
type Stream struct {
	Key   string
	Title string // of its progress
	Each  func(ctx context.Context, progress work.Progress, write func(item any) error) error
}
