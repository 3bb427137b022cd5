package winter

import (
	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/plan/energy"
)

type listing struct {
	Nodes []listedBudget `json:"nodes"`
	answer.Outcome
}

type listedBudget struct {
	Name            string        `json:"name"`
	Verdict         string        `json:"verdict"`
	Missing         []string      `json:"missing"`
	Airtime         float64       `json:"airtime"`
	MeanMA          *float64      `json:"mean_ma"`
	UseWh           *float64      `json:"use_wh"`
	BatteryDays     *float64      `json:"battery_days"`
	NeedsPanelW     *float64      `json:"needs_panel_w"`
	NeedsBatteryMAh *float64      `json:"needs_battery_mah"`
	Shade           *listedShade  `json:"shade"`
	Months          []listedMonth `json:"months"`
}

type listedShade struct {
	Loss        float64 `json:"loss"`
	SunlessDays int     `json:"sunless_days"`
	Complete    bool    `json:"complete"`
}

type listedMonth struct {
	HarvestWh    float64 `json:"harvest_wh"`
	SunHours     float64 `json:"sun_hours"`
	LowestCharge float64 `json:"lowest_charge"`
	DarkDays     int     `json:"dark_days"`
}

func listBudget(b *energy.Budget) listedBudget {
	listed := listedBudget{
		Name: b.Node.Label(), Verdict: b.Verdict.String(), Airtime: b.Airtime,
		Missing: answer.Each(b.Missing, func(s *model.Setting[model.Node]) string { return s.Key }),
		MeanMA:  answer.OrNull(b.MeanMA), UseWh: answer.OrNull(b.UseWh), BatteryDays: answer.OrNull(b.BatteryDays),
		NeedsPanelW: answer.OrNull(b.NeedsPanelW), NeedsBatteryMAh: answer.OrNull(b.NeedsBatteryMAh),
		Months: answer.Each(b.Months, func(m energy.Month) listedMonth { return listedMonth(m) }),
	}
	if b.Shade != nil {
		listed.Shade = &listedShade{Loss: answer.FourPlaces(b.Shade.Loss), SunlessDays: b.Shade.SunlessDays, Complete: !b.Shade.Gaps}
	}
	return listed
}
