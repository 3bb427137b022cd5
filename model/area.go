package model

import (
	"github.com/paulmach/orb"

	"meshplan/model/i18n"
)

// AreaPurpose is what an area tells the planner.
type AreaPurpose uint8

// The purposes: to be covered, where sites may go, and where they may not.
const (
	CoverArea AreaPurpose = iota
	PermittedArea
	NoGoArea
)

// AreaPurposes lists every purpose.
var AreaPurposes = []AreaPurpose{CoverArea, PermittedArea, NoGoArea}

func (p AreaPurpose) String() string { return [...]string{"cover", "permitted", "no-go"}[p] }

// Label is the purpose's name for people.
func (p AreaPurpose) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Area to cover"), i18n.Msg("Permitted sites"), i18n.Msg("No-go area")}[p]
}

// Area is a polygon that the user drew or imported. An outline of one point is a single site.
type Area struct {
	Name    string
	Purpose AreaPurpose
	Outline []orb.Point // not closed: the last point joins the first
}
