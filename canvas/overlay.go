package canvas

import (
	"image/color"

	"github.com/paulmach/orb"

	"meshplan/model"
)

// Overlay is what one answer, layer or tool shows on the map. Any part may be left out.
type Overlay struct {
	Name  string // among the layers that the user can switch off; else that of its page
	Under Layer  // on the ground, below the links
	Over  Layer  // above the nodes
	// Live is drawn on top in every frame. Changing only Live and Legend is cheap enough to animate;
	// any other part redraws the whole map.
	Live        Layer
	Legend      *Legend
	NodeColours map[model.NodeID]color.NRGBA
	DimLinks    bool
	// Named is the nodes whose names the overlay draws itself, so that the map does not.
	Named []model.NodeID
	// At says what the overlay shows at a place, for the status bar. It must be quick.
	At func(orb.Point) string
}

// Backdrop reports whether the overlay has a part that is drawn with the map, and not over it.
func (o Overlay) Backdrop() bool {
	return o.Under != nil || o.Over != nil || o.NodeColours != nil || o.Named != nil
}

// Add puts an overlay on a view whose Still is not shared yet. Its node colours replace any earlier ones.
func (v *View) Add(o Overlay) {
	if o.Under != nil {
		v.Still.Under = append(v.Still.Under, o.Under)
	}
	if o.NodeColours != nil {
		v.Still.NodeColours = o.NodeColours
	}
	if o.Legend != nil {
		v.Legends = append(v.Legends, *o.Legend)
	}
	v.Live = append(v.Live, o.Live)
	v.Still.Over = append(v.Still.Over, o.Over)
	v.Still.Named = append(v.Still.Named, o.Named...)
	v.Still.Dim = v.Still.Dim || o.DimLinks
}
