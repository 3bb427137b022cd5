package connect

import (
	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/joining"
)

type listing struct {
	Options   []listedOption `json:"options"`
	Short     []listedOption `json:"not_enough"`
	Connected bool           `json:"connected"`
	Island    []string       `json:"island"`
	BestLink  sited.Leg      `json:"best_link"`
	answer.Outcome
}

type listedOption struct {
	Kind         string        `json:"kind"`
	MarginDB     float64       `json:"margin_db"`
	NearMarginDB float64       `json:"near_margin_db"`
	Chance       float64       `json:"chance"`
	Advised      bool          `json:"advised"`
	Description  string        `json:"description"`
	Node         *listedNode   `json:"node"`
	Relays       []sited.Relay `json:"relays"`
	Legs         []sited.Leg   `json:"legs"`
}

// listedNode is the node that an option changes, as it would be.
type listedNode struct {
	Name string `json:"name"`
	sited.Place
	Antenna    string  `json:"antenna"`
	GainDBi    float64 `json:"gain_dbi"`
	AzimuthDeg float64 `json:"azimuth_deg"`
	TxPowerDBm float64 `json:"tx_power_dbm"`
	Role       string  `json:"role"`
}

func (r *result) listOption(o joining.Option) listedOption {
	listed := listedOption{
		Kind:         o.Kind.String(),
		MarginDB:     answer.FourPlaces(o.MarginDB),
		NearMarginDB: answer.FourPlaces(o.NearDB),
		Chance:       answer.FourPlaces(siting.Chance(o.Legs...)),
		Description:  what(o),
		Relays:       []sited.Relay{},
		Legs:         answer.Each(o.Legs, sited.ListLeg),
	}
	if o.Route != nil {
		listed.Relays = sited.ListRelays(r.world, o.Route)
		return listed
	}
	n := o.To.Node
	listed.Node = &listedNode{
		Name: n.Label(), Place: sited.ListPlace(o.To), Role: n.Role.String(), TxPowerDBm: o.To.TxPowerDBm,
		Antenna: n.Antenna.Kind.String(), GainDBi: o.To.Beam.PeakDBi, AzimuthDeg: n.Antenna.AzimuthDeg,
	}
	return listed
}

func (r *result) list(outcome answer.Outcome) any {
	listed := listing{
		Options: answer.Each(r.Options, r.listOption), Short: answer.Each(r.Short, r.listOption),
		Connected: r.Connected, Island: []string{}, BestLink: sited.ListLeg(r.Now), Outcome: outcome,
	}
	if len(r.Options) > 0 {
		listed.Options[r.Advised].Advised = true
	}
	if !r.Connected {
		listed.Island = answer.Each(r.Island, func(s *link.Site) string { return s.Node.Label() })
	}
	return listed
}
