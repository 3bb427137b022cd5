package model

import "meshplan/model/i18n"

// SiteStatus is how far the building of a site has come. It changes no calculation.
type SiteStatus uint8

// The statuses.
const (
	Idea SiteStatus = iota
	Asked
	Refused
	Built
)

// SiteStatuses lists every status.
var SiteStatuses = []SiteStatus{Idea, Asked, Refused, Built}

func (s SiteStatus) String() string { return [...]string{"idea", "asked", "refused", "built"}[s] }

// Label is the status for people.
func (s SiteStatus) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Idea"), i18n.Msg("Asked"), i18n.Msg("Refused"), i18n.Msg("Built")}[s]
}
