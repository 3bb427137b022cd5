package mast

import (
	"meshplan/app/answer"
	"meshplan/model/plan/siting/antenna"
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

func listRung(r antenna.Rung) listedRung {
	return listedRung{HeightM: r.HeightM, MarginDB: answer.FourPlaces(r.MarginDB)}
}

func listLadder(ladder antenna.Ladder) listedLadder {
	least := func(goal antenna.Goal) *listedRung {
		if !ladder.Least[goal].Set {
			return nil
		}
		return new(listRung(ladder.Least[goal].Value))
	}
	listed := listedLadder{
		Sight:   least(antenna.LineOfSight),
		Fresnel: least(antenna.FresnelClear),
		Margin:  least(antenna.EnoughMargin),
	}
	const everyRung = 10 // whole metres at first
	for i := 0; i < len(ladder.Rungs); i += everyRung {
		listed.Curve = append(listed.Curve, listRung(ladder.Rungs[i]))
	}
	return listed
}

func (r *result) list(outcome answer.Outcome) any {
	return listing{
		MarginDB: answer.FourPlaces(r.NowDB()),
		A:        listLadder(r.Ladders[antenna.RaiseA]),
		B:        listLadder(r.Ladders[antenna.RaiseB]),
		Both:     listLadder(r.Ladders[antenna.RaiseBoth]),
		Outcome:  outcome,
	}
}
