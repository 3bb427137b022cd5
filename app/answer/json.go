package answer

import (
	"math"

	"meshplan/model"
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
func FourPlaces(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 }

// Labels names nodes for JSON.
func Labels(nodes []*model.Node) []string { return Each(nodes, (*model.Node).Label) }
