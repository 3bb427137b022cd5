// Package linklist asks who hears whom: in the whole scene, or around one node.
package linklist

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// mostRows bounds the readable table, which is held whole to align and sort it.
const mostRows = 100_000

type asking struct{ of *model.Node }

// New returns the question with its defaults.
func New() question.Question { return &asking{} }

func (*asking) About() question.About {
	return question.About{
		Name: "links", Topic: question.Links,
		Title:   i18n.T("Links"),
		Asks:    i18n.T("Who hears whom?"),
		Short:   i18n.T("List every usable link"),
		Long:    i18n.T("Lists the pairs of nodes that are switched on and have a margin of zero or more in at least one direction."),
		Example: "meshplan links hills.meshplan --of School",
	}
}

func (q *asking) Inputs() []question.Input {
	return []question.Input{{
		Key: "of", Label: i18n.T("Links of"), Word: "NODE", Leading: true, Empty: i18n.T("All nodes"),
		Help:  i18n.T("the one node whose neighbours to list"),
		Value: question.Bind(&q.of, model.PlacedNode),
	}}
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, err := w.Links(ctx)
	if err != nil {
		return nil, err
	}
	if q.of != nil {
		links, err := table.LinksOf(ctx, q.of)
		return func() *answer.Answer { return Neighbours(table, q.of, links) }, err
	}
	if w.OnlyJSON {
		return func() *answer.Answer { return &answer.Answer{JSON: streamAll(table)} }, nil
	}
	links, err := collect(ctx, table, w.Stage(i18n.T("Listing links")))
	return func() *answer.Answer { return describeAll(table, links) }, err
}

func collect(ctx context.Context, table *link.Table, progress work.Progress) ([]link.Link, error) {
	count := 0
	for range table.Pairs(0) {
		count++
		if count > mostRows {
			return nil, i18n.Errorf("a table shows at most %d links, and this scene has more; use --json, or switch some nodes off", mostRows)
		}
	}
	links := make([]link.Link, 0, count)
	err := table.EachLink(ctx, func(l link.Link) error {
		links = append(links, l)
		progress.Report(float64(len(links)) / float64(count))
		return nil
	})
	return links, err
}
