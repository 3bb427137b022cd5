package mast

import (
	"meshplan/app/answer"
	"meshplan/model/plan/siting"
)

type listing struct {
	MarginDB float64      `json:"margin_db"`
	A        listedLadder `json:"a"`
	B        listedLadder `json:"b"`
	Both     listedLadder `json:"both"`
	answer.Outcome
}

type listedLadder struct {
	Sight   *listedRung  `json:"sight"`
	Fresnel *listedRung  `json:"fresnel"`
	Margin  *listedRung  `json:"margin"`
	Curve   []listedRung `json:"curve"`
}

type listedRung struct {
	HeightM  float64 `json:"height_m"`
	MarginDB float64 `json:"margin_db"`
}

func listRung(r siting.Rung) listedRung {
	return listedRung{HeightM: r.HeightM, MarginDB: answer.FourPlaces(r.MarginDB)}
}

func listLadder(ladder siting.Ladder) listedLadder {
	least := func(goal siting.Goal) *listedRung {
		if !ladder.Least[goal].Set {
			return nil
		}
		return new(listRung(ladder.Least[goal].Value))
	}
	listed := listedLadder{Sight: least(siting.LineOfSight), Fresnel: least(siting.FresnelClear), Margin: least(siting.EnoughMargin)}
	const everyRung = 10 // whole metres at first
	for i := 0; i < len(ladder.Rungs); i += everyRung {
		listed.Curve = append(listed.Curve, listRung(ladder.Rungs[i]))
	}
	return listed
}

func (r *result) list(outcome answer.Outcome) any {
	return listing{
		MarginDB: answer.FourPlaces(r.NowDB()),
		A:        listLadder(r.Ladders[siting.RaiseA]),
		B:        listLadder(r.Ladders[siting.RaiseB]),
		Both:     listLadder(r.Ladders[siting.RaiseBoth]),
		Outcome:  outcome,
	}
}
