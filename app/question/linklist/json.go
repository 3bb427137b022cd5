package linklist

import (
	"context"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

type listing struct {
	Links []Listed `json:"links"`
}

// Listed is the JSON of a link.
type Listed struct {
	A             string       `json:"a"`
	B             string       `json:"b"`
	AID           string       `json:"a_id"`
	BID           string       `json:"b_id"`
	DistanceM     float64      `json:"distance_m"`
	PathLossDB    float64      `json:"path_loss_db"`
	DiffractionDB float64      `json:"diffraction_db"`
	LineOfSight   *bool        `json:"line_of_sight"`
	Terrain       string       `json:"terrain"`
	ResolutionM   *float64     `json:"resolution_m"`
	Uncertain     bool         `json:"uncertain"`
	Forward       listedSignal `json:"forward"`
	Reverse       listedSignal `json:"reverse"`
}

type listedSignal struct {
	RSSIDBm     float64 `json:"rssi_dbm"`
	SNRDB       float64 `json:"snr_db"`
	MarginDB    float64 `json:"margin_db"`
	Chance      float64 `json:"chance"`
	Probability float64 `json:"probability"`
	Verdict     string  `json:"verdict"`
	Hears       bool    `json:"hears"`
	Decrypts    bool    `json:"decrypts"`
	Pinned      bool    `json:"pinned"`
}

// List gives a link its JSON.
func List(l link.Link) Listed {
	return Listed{
		A: l.A.Node.Label(), B: l.B.Node.Label(), AID: l.A.Node.ID.String(), BID: l.B.Node.ID.String(),
		DistanceM:     answer.FourPlaces(l.DistanceM),
		PathLossDB:    answer.FourPlaces(l.LossDB),
		DiffractionDB: answer.FourPlaces(l.DiffractionDB),
		LineOfSight:   answer.OrNull(l.Sight()), Terrain: l.Terrain.String(),
		ResolutionM: answer.OrNull(model.Opt[float64]{Value: link.Tenths(l.ResolutionM), Set: l.ResolutionM > 0}),
		Uncertain:   l.Uncertain(),
		Forward:     listSignal(l.Forward), Reverse: listSignal(l.Reverse),
	}
}

func listSignal(s link.Signal) listedSignal {
	return listedSignal{
		RSSIDBm: answer.FourPlaces(s.RSSIDBm), SNRDB: answer.FourPlaces(s.SNRDB), MarginDB: answer.FourPlaces(s.MarginDB),
		Chance: answer.FourPlaces(s.Chance()), Probability: s.Probability(), Verdict: s.Grade().String(),
		Hears: s.Hears, Decrypts: s.Decrypts, Pinned: s.Pinned,
	}
}

// streamAll works the links out as they are written, because a dense mesh has millions.
func streamAll(table *link.Table) func(answer.Outcome) any {
	each := func(ctx context.Context, progress work.Progress, write func(item any) error) error {
		return table.EachLink(ctx, func(l link.Link) error {
			index, _ := table.Index(l.A.Node.ID)
			left := 1 - float64(index)/float64(len(table.Sites))
			progress.Report(1 - left*left) // later sites have fewer pairs left to list
			return write(List(l))
		})
	}
	return func(answer.Outcome) any {
		return answer.Stream{Key: "links", Title: i18n.T("Listing links"), Each: each}
	}
}
