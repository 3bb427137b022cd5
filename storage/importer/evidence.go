package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

func (m *merger) mergeEvidence(_ context.Context, b *format.Batch) error {
	m.mergeAreas(b)
	return m.mergeMeasurements(b)
}

// mergeMeasurements adds the receptions that the scene does not have yet. A log without dates may
// hold equal rows, so they are counted off one by one.
func (m *merger) mergeMeasurements(b *format.Batch) error {
	if len(b.Measurements) == 0 {
		return nil
	}
	had := make(map[model.Measurement]int, len(m.Scene.Measured))
	for _, reception := range m.Scene.Measured {
		had[identity(reception)]++
	}
	inScene := make(map[model.NodeID]bool, len(m.Scene.Nodes))
	for _, n := range m.Scene.Nodes {
		inScene[n.ID] = true
	}
	var fresh []model.Measurement
	var spoofed, strangers int
	for _, reception := range b.Measurements {
		stranger := !inScene[reception.From] || reception.To != 0 && !inScene[reception.To]
		switch {
		case m.spoofed(reception.FromAt) || m.spoofed(reception.ToAt):
			spoofed++
		case m.Within.Set && (stranger || reception.ToAt.Set && !geo.Contains(m.Within.Value, reception.ToAt.Value)):
		case had[identity(reception)] > 0:
			had[identity(reception)]--
		default:
			if stranger {
				strangers++
			}
			reception.Source = cmp.Or(reception.Source, b.Name)
			fresh = append(fresh, reception)
		}
	}
	m.tally(i18n.Msg("Measurements left out because a position is in a GPS spoofing zone: %d."), spoofed)
	m.tally(i18n.Msg("Measurements that wait for nodes which are not in the scene yet: %d."), strangers)
	return m.addMeasurements(fresh)
}

func (m *merger) addMeasurements(fresh []model.Measurement) error {
	if len(m.Scene.Measured)+len(fresh) > format.MaxMeasurements {
		return i18n.Errorf("a scene holds at most %d measurements", format.MaxMeasurements)
	}
	m.Measurements += len(fresh)
	if len(fresh) > 0 {
		m.Scene = m.Scene.With(func(s *model.Scene) { s.Measured = slices.Concat(s.Measured, fresh) })
	}
	return nil
}

// identity is a reception without what differs between two copies of one log.
func identity(reception model.Measurement) model.Measurement {
	reception.Source, reception.Time = "", reception.Time.UTC()
	reception.Sequence = 0 // which a scene of version 1 did not keep
	return reception
}

// mergeAreas adds the outlines that the scene does not have yet.
func (m *merger) mergeAreas(b *format.Batch) {
	if len(b.Areas) == 0 {
		return
	}
	had := map[string]bool{}
	for _, a := range m.Scene.Areas {
		had[outlineKey(a)] = true
	}
	var fresh []model.Area
	for _, a := range b.Areas {
		found := model.Area{Name: cleanText(a.Name), Purpose: a.Purpose.Or(m.Purpose), Outline: a.Outline}
		key := outlineKey(found)
		if had[key] {
			continue
		}
		had[key], fresh = true, append(fresh, found)
		if found.Purpose == model.Route {
			m.Routes++
		} else {
			m.Areas++
		}
	}
	if len(fresh) > 0 {
		m.Scene = m.Scene.With(func(s *model.Scene) { s.Areas = slices.Concat(s.Areas, fresh) })
	}
}

// outlineKey is the same for an area and for its export, which may run the other way round.
func outlineKey(a model.Area) string { return fmt.Sprint(a.Purpose, area.Anticlockwise(a)) }
