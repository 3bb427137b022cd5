package linkdetail

import (
	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/question/linklist"
	"meshplan/model"
	"meshplan/model/link"
)

type listing struct {
	linklist.Listed
	Model          string       `json:"model"`
	FrequencyMHz   float64      `json:"frequency_mhz"`
	BearingDeg     float64      `json:"bearing_deg"`
	BackBearingDeg float64      `json:"back_bearing_deg"`
	ASurroundings  string       `json:"a_surroundings"`
	BSurroundings  string       `json:"b_surroundings"`
	TerrainLossDB  float64      `json:"terrain_loss_db"`
	ClassicLossDB  float64      `json:"classic_loss_db"`
	Worst          worstPoint   `json:"worst_point"`
	Budget         []budgetLine `json:"budget"`
	Warnings       []string     `json:"warnings"`
}

type worstPoint struct {
	DistanceM  float64 `json:"distance_m"`
	Lat        float64 `json:"lat"`
	Lon        float64 `json:"lon"`
	ClearanceM float64 `json:"clearance_m"`
	FresnelM   float64 `json:"fresnel_radius_m"`
}

type budgetLine struct {
	Key     string  `json:"key"`
	Basis   string  `json:"basis"`
	Forward float64 `json:"forward"`
	Reverse float64 `json:"reverse"`
}

func list(d *link.Detail, budget []linkwords.Line) listing {
	worst := d.Profile.WorstPoint()
	return listing{
		Listed: linklist.List(d.Link), Model: d.Scene().Model.String(), FrequencyMHz: d.FrequencyMHz,
		BearingDeg: answer.FourPlaces(d.BearingDeg), BackBearingDeg: answer.FourPlaces(d.BackBearingDeg),
		ASurroundings: d.A.Surroundings.String(), BSurroundings: d.B.Surroundings.String(),
		TerrainLossDB: answer.FourPlaces(d.Terms[model.TerrainModel].TotalDB()),
		ClassicLossDB: answer.FourPlaces(d.Terms[model.ClassicModel].TotalDB()),
		Worst: worstPoint{
			DistanceM: answer.FourPlaces(worst.DistanceM), Lat: worst.At.Lat(), Lon: worst.At.Lon(),
			ClearanceM: answer.FourPlaces(worst.ClearanceM()), FresnelM: answer.FourPlaces(worst.FresnelM),
		},
		Budget:   answer.Each(budget, listLine),
		Warnings: append([]string{}, linkwords.Warnings(d)...),
	}
}

func listLine(line linkwords.Line) budgetLine {
	return budgetLine{
		Key: line.Key, Basis: line.Basis.String(),
		Forward: answer.FourPlaces(line.Forward.Value), Reverse: answer.FourPlaces(line.Reverse.Value),
	}
}
