package linkwords

import (
	"math"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
)

// Geometry explains the figures of the path that its profile shows, in the form of a budget.
func Geometry(d *link.Detail) []Line {
	b, worst := budget{Detail: d}, d.Profile.WorstPoint()
	same := func(key, label string, rank Rank, basis link.Basis, f Figure) {
		b.add(key, label, rank, basis, func(direction) Figure { return f })
	}
	fromKm, toKm := worst.DistanceM/1000, (d.Profile.Points[len(d.Profile.Points)-1].DistanceM-worst.DistanceM)/1000

	same("length", i18n.T("Distance"), Term, link.Standard, Figure{d.DistanceM, i18n.Distance(d.DistanceM),
		i18n.T("The great circle from %s to %s on a sphere of %.0f km (haversine). Terrain plays no part.",
			geo.Format(d.A.At), geo.Format(d.B.At), geo.EarthRadiusM/1000)})
	b.add("bearing", i18n.T("Bearing"), Term, link.Standard, bearing)
	b.add("frequency", i18n.T("Frequency"), Term, link.Firmware, b.frequency)
	same("clearance", i18n.T("Clearance at the tightest point"), Term, link.Standard, height(worst.ClearanceM(),
		i18n.T("ray − ground − earth's curve = %.1f − (%.1f) − %.1f m, at %s from %s, where the ground reaches furthest into the Fresnel zone. Trees and buildings are not counted.",
			worst.RayM, worst.GroundM, worst.BulgeM, i18n.Distance(worst.DistanceM), d.A.Node.Label())))
	same("ray", i18n.T("Ray above sea level"), Part, link.Standard, b.ray(worst))
	same("ground", i18n.T("Ground above sea level"), Part, link.SourceData, ground(worst))
	same("bulge", i18n.T("Earth's curve"), Part, link.Standard, height(worst.BulgeM,
		i18n.T("500·d1·d2 / (k·R) = 500·%.2f km·%.2f km / %.0f km, in metres. With k = 4/3, rays are straight in a standard atmosphere.",
			fromKm, toKm, propagation.EffectiveRadiusKm)))
	same("fresnel", i18n.T("Radius of the Fresnel zone there"), Term, link.Standard, height(worst.FresnelM,
		i18n.T("√(λ·d1·d2 / (d1 + d2)) = √(%.3f m·%.0f m·%.0f m / %.0f m)",
			propagation.WavelengthM(d.FrequencyMHz), 1000*fromKm, 1000*toKm, 1000*(fromKm+toKm))))
	same("clear_share", i18n.T("Clearance in Fresnel radii"), Term, link.Standard, Figure{
		worst.ClearanceShare(), i18n.T("%.0f %%", math.Round(100*worst.ClearanceShare())+0),
		i18n.T("clearance / radius = %.1f m / %.1f m. From %.0f %% up the ground costs next to nothing, and below 0 it blocks the ray.",
			worst.ClearanceM(), worst.FresnelM, 100*link.ClearShare)})
	return b.lines
}

func height(heightM float64, formula string) Figure {
	return Figure{heightM, i18n.Height(heightM), formula}
}

func bearing(d direction) Figure {
	deg := geo.BearingDeg(d.from.At, d.to.At)
	return Figure{deg, i18n.T("%.0f°", deg),
		i18n.T("The course of the great circle from %s towards %s, clockwise from true north. A compass differs by the magnetic declination.",
			geo.Format(d.from.At), geo.Format(d.to.At))}
}

func (b *budget) frequency(d direction) Figure {
	t, region := d.from.Tuning, b.Scene().Region
	f := Figure{t.FrequencyMHz, i18n.T("%s MHz", i18n.Number(t.FrequencyMHz, 3)), i18n.T("The frequency that is set in place of a slot.")}
	if t.Slot > 0 {
		f.Formula = i18n.T("start of %v + (slot − ½)·bandwidth = %s MHz + (%d − ½)·%s kHz. Unless the slot is set, the name of the primary channel chooses it.",
			region, i18n.Number(float64(region.StartHz)/1e6, 3), t.Slot, i18n.Number(t.BandwidthKHz, 2))
	}
	return f
}

func (b *budget) ray(at link.ProfilePoint) Figure {
	first, last := b.Profile.Points[0], b.Profile.Points[len(b.Profile.Points)-1]
	return height(at.RayM, i18n.T("%.0f %% of the way along the straight line between the antennas, whose ground and height make %.1f + %.1f m and %.1f + %.1f m.",
		100*at.DistanceM/last.DistanceM, first.GroundM, b.A.HeightM, last.GroundM, b.B.HeightM))
}

func ground(at link.ProfilePoint) Figure {
	if !at.Known {
		return height(at.GroundM, i18n.T("There is no terrain at %s, so this height is only assumed.", geo.Format(at.At)))
	}
	return height(at.GroundM, i18n.T("The terrain at %s, interpolated between its four nearest heights.", geo.Format(at.At)))
}
