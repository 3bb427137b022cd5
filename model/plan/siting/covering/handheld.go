package covering

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// Handheld is the radio that is to be served, outdoors. A place is covered if it and a node that relays hear
// each other there.
type Handheld struct {
	Device   string  // as for coverage.Handheld
	HeightM  float64 // above the ground
	MarginDB float64 // that it needs
}

// DefaultHandheld is carried by someone on foot, and content with even odds.
func DefaultHandheld() Handheld { return Handheld{HeightM: model.DefaultHeightM} }

func (h Handheld) site(scene *model.Scene, ground *terrain.Map, radio model.Radio, at orb.Point) (*link.Site, error) {
	if !(h.HeightM >= 0 && h.HeightM <= coverage.MaxReceiverM) {
		return nil, i18n.Errorf("the receiver's height must be from 0 to %s", i18n.Height(coverage.MaxReceiverM))
	}
	n := coverage.Handheld(h.Device, radio)
	n.Position, n.HeightM = model.Some(at), h.HeightM
	return link.NewSite(scene, ground, n), nil
}
