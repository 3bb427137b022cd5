package compare

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/plan/whatif"
)

type listing struct {
	simulated.Listing
	Coverage     *listedCoverage `json:"coverage"`
	SinglePoints struct {
		Before []string `json:"before"`
		After  []string `json:"after"`
	} `json:"single_points"`
	Work   []listedJob   `json:"work"`
	Routes []listedRoute `json:"routes,omitempty"`
}

type listedCoverage struct {
	BeforeKm2 float64      `json:"before_km2"`
	AfterKm2  float64      `json:"after_km2"`
	GainedKm2 float64      `json:"gained_km2"`
	LostKm2   float64      `json:"lost_km2"`
	Areas     []listedArea `json:"areas"`
}

type listedArea struct {
	Name   string  `json:"name"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

type listedJob struct {
	Node     string   `json:"node"`
	Kind     string   `json:"kind"`
	Device   string   `json:"device"`
	HeightM  float64  `json:"height_m"`
	Settings []string `json:"settings"`
}

func (v *versions) list(compared simulated.Listing) listing {
	listed := listing{Listing: compared, Work: answer.Each(v.jobs, listJob), Routes: answer.Each(v.routes, listRoute)}
	name := func(p whatif.WeakPoint) string { return p.Node.Label() }
	listed.SinglePoints.Before, listed.SinglePoints.After = answer.Each(v.weak[0], name), answer.Each(v.weak[1], name)
	if f := v.footprint; f != nil {
		round := answer.FourPlaces
		listed.Coverage = &listedCoverage{
			BeforeKm2: round(f.BeforeKm2()), AfterKm2: round(f.AfterKm2()),
			GainedKm2: round(f.Km2[whatif.OnlyAfter]), LostKm2: round(f.Km2[whatif.OnlyBefore]),
			Areas: answer.Each(f.Areas, func(s whatif.AreaShare) listedArea {
				return listedArea{Name: area.Label(v.links[1].Scene, s.Index), Before: round(s.Before), After: round(s.After)}
			}),
		}
	}
	return listed
}

func listJob(job whatif.Job) listedJob {
	n := nodeOf(job)
	keys := answer.Each(slices.Concat(job.Hardware, job.Settings), func(s *model.Setting[model.Node]) string { return s.Key })
	return listedJob{Node: n.Label(), Kind: kindOf(job), Device: n.Device, HeightM: n.HeightM, Settings: keys}
}
