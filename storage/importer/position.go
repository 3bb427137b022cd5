package importer

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

// ladoga is where spoofed GPS receivers in Saint Petersburg believe they are, as EtoHost publishes it.
var ladoga = orb.Bound{Min: geo.At(59.952947, 31.15448), Max: geo.At(60.21458, 31.511536)}

var (
	errLastGood = i18n.Errorf("its GPS is spoofed, so its last good fix is used")
	errSpoofed  = i18n.Errorf("its position is in a GPS spoofing zone and is flagged")
	errDoubtful = i18n.Errorf("its position is an estimate and is flagged")
)

func spoofZones(batches []*format.Batch) []orb.Bound {
	zones := []orb.Bound{ladoga}
	for _, b := range batches {
		zones = append(zones, b.SpoofZones...)
	}
	return zones
}

func (m *merger) spoofed(at model.Opt[orb.Point]) bool {
	return at.Set && slices.ContainsFunc(m.zones, func(zone orb.Bound) bool { return zone.Contains(at.Value) })
}

// locate decides where a record stands, and says what was wrong with the position that it reported.
func (m *merger) locate(b *format.Batch, r *format.Record) (fix format.Fix, trouble error) {
	switch {
	case r.OffsetM.Set && m.Origin.Set:
		return format.Fix{At: model.Some(geo.Offset(m.Origin.Value, r.OffsetM.Value.X(), r.OffsetM.Value.Y()))}, nil
	case b.Own:
		return r.Fix, nil
	case !r.Elsewhere && !m.spoofed(r.Fix.At) && r.Fix.Doubtful:
		return r.Fix, errDoubtful
	case !r.Elsewhere && !m.spoofed(r.Fix.At):
		return r.Fix, nil
	case r.LastGood.At.Set && !m.spoofed(r.LastGood.At):
		return r.LastGood, errLastGood
	case r.Elsewhere:
		return format.Fix{}, nil
	}
	fix = r.Fix
	fix.Doubtful = true
	return fix, errSpoofed
}

// ParseBox reads an area as south, west, north and east, such as "59.7,29.9,60.2,30.7". A west
// beyond the east crosses the antimeridian.
func ParseBox(text string) (orb.Bound, error) {
	edges, err := format.Numbers(text)
	if err != nil || len(edges) != 4 {
		return orb.Bound{}, i18n.Errorf("%q is not an area; write south, west, north and east, such as 59.7,29.9,60.2,30.7", text)
	}
	box := orb.Bound{Min: geo.At(math.Min(edges[0], edges[2]), edges[1]), Max: geo.At(math.Max(edges[0], edges[2]), edges[3])}
	for _, corner := range []orb.Point{box.Min, box.Max} {
		if err := geo.Check(corner); err != nil {
			return orb.Bound{}, err
		}
	}
	if box.Max[0] < box.Min[0] {
		box.Max[0] += 360
	}
	return box, nil
}
