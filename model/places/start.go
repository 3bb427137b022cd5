package places

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/country"
	"meshplan/model/i18n"
)

// Start returns a scene centred on a point, with the name, the region and a first guess at the environment that
// it suggests. The place is the one that the user named, if they did.
func Start(scene *model.Scene, at orb.Point, place model.Opt[Place]) *model.Scene {
	if !place.Set {
		place.Value, place.Set = TownAt(at)
	}
	return scene.With(func(s *model.Scene) {
		s.Centre = model.Some(at)
		if place.Set {
			s.Name, s.Environment = place.Value.Names.In(i18n.Current()), place.Value.Environment()
		}
		// Only the gazetteer's own towns are sure of their country.
		sure := place.Set && place.Value.Near.Local == "" && place.Value.CountryCode != ""
		if regions := country.Regions(place.Value.CountryCode); sure && len(regions) > 0 {
			s.Region, s.RegionChosen = regions[0], true
		} else if region, known := country.RegionAt(at); known && !sure {
			s.Region, s.RegionChosen = region, true
		}
	})
}
