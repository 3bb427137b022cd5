package covering

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// Handheld is the radio that is to be served, outdoors. A place is covered if it and a relaying node of the
// mesh hear each other there.
type Handheld struct {
	Device   string  // as for coverage.Handheld
	HeightM  float64 // above the ground
	MarginDB float64 // that it needs
	// Partner is a node that it must be able to reach, which says which group of nodes is the mesh. If it is nil, the
	// mesh is the largest group within ReachM.
	Partner *model.Node
}

// DefaultHandheld is carried by someone on foot, and content with even odds.
func DefaultHandheld() Handheld { return Handheld{HeightM: model.DefaultHeightM} }

// radio returns the settings that join it to the mesh.
func (h Handheld) radio(scene *model.Scene) model.Radio {
	radio := commonestRadio(scene)
	if h.Partner != nil {
		radio = h.Partner.Radio
	}
	radio.HopLimit = model.Opt[int]{}
	return radio
}

func (h Handheld) site(scene *model.Scene, ground *terrain.Map, radio model.Radio, at orb.Point) (*link.Site, error) {
	if !(h.HeightM >= 0 && h.HeightM <= coverage.MaxReceiverM) {
		return nil, i18n.Errorf("the receiver's height must be from 0 to %s", i18n.Height(coverage.MaxReceiverM))
	}
	n := coverage.Handheld(h.Device, radio)
	n.Position, n.HeightM = model.Some(at), h.HeightM
	return link.NewSite(scene, ground, n), nil
}
