package capacityplot

import (
	"context"

	"meshplan/canvas/chart"
	"meshplan/model/capacity"
	"meshplan/model/enum"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// Plot is one of the study's pictures.
type Plot struct {
	Key        string // for the command line
	Label      i18n.Msg
	Of         func(*capacity.Study) chart.Picture
	NeedsSweep bool       // the study must have been through WithSweep
	NeedsSizes bool       // and through WithSizes
	Export     chart.View // the size and theme of its file
}

// Plots lists the pictures, in the order that people meet them.
var Plots = []Plot{
	{Key: "rules", Label: i18n.Msg("Rules"), Of: tradeoff, Export: chart.Export},
	{Key: "sizes", Label: i18n.Msg("By size"), Of: sizes, NeedsSizes: true, Export: chart.Export},
	{Key: "ladder", Label: i18n.Msg("Ladder"), Of: ladder, Export: chart.Export},
	{Key: "superframes", Label: i18n.Msg("Superframes"), Of: superframes, Export: chart.Export},
	{Key: "hysteresis", Label: i18n.Msg("Hysteresis"), Of: hysteresis, NeedsSweep: true, Export: chart.Export},
	{Key: "member", Label: i18n.Msg("One member"), Of: history, NeedsSweep: true, Export: chart.Export},
}

// String is the Key.
func (p Plot) String() string { return p.Key }

// Find returns the picture with a key, which may be that of All.
func Find(key string) (Plot, error) { return enum.Parse(key, append([]Plot{All}, Plots...)) }

// Prepare adds to a study what the picture needs.
func (p Plot) Prepare(ctx context.Context, s *capacity.Study, progress work.Progress) (_ *capacity.Study, err error) {
	const sweepShare = 0.8
	if p.NeedsSweep && s.Sweep == nil {
		if s, err = s.WithSweep(ctx, progress.Part(0, sweepShare)); err != nil {
			return nil, err
		}
	}
	if p.NeedsSizes && s.Sizes == nil {
		return s.WithSizes(ctx, progress.Part(sweepShare, 1))
	}
	return s, nil
}

// Ready reports whether a study has all that the picture shows.
func (p Plot) Ready(s *capacity.Study) bool {
	return (!p.NeedsSweep || s.Sweep != nil) && (!p.NeedsSizes || s.Sizes != nil)
}

// All is every picture on one sheet.
var All = Plot{
	Key: "all", Of: sheet, NeedsSweep: true, NeedsSizes: true,
	Export: chart.View{Width: 2200, Height: 3400, Scale: 2, Theme: chart.Paper},
}

func sheet(s *capacity.Study) chart.Picture {
	return chart.Grid{Columns: 1, Pictures: []chart.Picture{
		chart.Grid{Columns: 2, Pictures: []chart.Picture{tradeoff(s), ladder(s)}}, sizes(s), superframes(s), hysteresis(s), history(s),
	}}
}
