package model

import (
	"github.com/paulmach/orb"

	"meshplan/model/i18n"
)

// AreaPurpose is what an area tells the planner.
type AreaPurpose uint8

// The purposes: to be covered, where sites may go, where they may not, and a way that people travel.
const (
	CoverArea AreaPurpose = iota
	PermittedArea
	NoGoArea
	Route
)

// AreaPurposes lists every purpose, and PolygonPurposes those of a closed outline.
var (
	AreaPurposes    = []AreaPurpose{CoverArea, PermittedArea, NoGoArea, Route}
	PolygonPurposes = AreaPurposes[:Route:Route]
)

func (p AreaPurpose) String() string { return [...]string{"cover", "permitted", "no-go", "route"}[p] }

// Label is the purpose's name for people.
func (p AreaPurpose) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Area to cover"), i18n.Msg("Permitted sites"), i18n.Msg("No-go area"), i18n.Msg("Route")}[p]
}

// Area is a polygon or a route that the user drew or imported. An outline of one point is a single site.
type Area struct {
	Name    string
	Purpose AreaPurpose
	Outline []orb.Point // the last point joins the first, unless it is a route
}
