package coverage

import "context"

// areas is what a map says of some of its rows.
type areas struct {
	cells                int
	coveredKm2, solidKm2 float64
	classesKm2           []float64
}

// measure adds up the areas.
func (m *Map) measure(ctx context.Context) error {
	var parts [bands]areas
	err := m.eachBand(ctx, func(band, fromRow, toRow int) { parts[band] = m.areasOf(fromRow, toRow) })
	for _, part := range parts {
		m.Cells += part.cells
		m.CoveredKm2 += part.coveredKm2
		m.SolidKm2 += part.solidKm2
		for class, km2 := range part.classesKm2 {
			m.Classes[class].AreaKm2 += km2
		}
	}
	m.UnknownKm2 = m.Classes[len(m.Classes)-1].AreaKm2
	return err
}

func (m *Map) areasOf(fromRow, toRow int) areas {
	a := areas{classesKm2: make([]float64, len(m.Classes))}
	for row := fromRow; row < toRow; row++ {
		cellKm2 := m.CellKm2(m.Rect.Min.Y + row)
		for i := row * m.Rect.Dx(); i < (row+1)*m.Rect.Dx(); i++ {
			if m.best[i] > beyond {
				a.cells++
			}
			if m.marks[i]&covered != 0 {
				a.coveredKm2 += cellKm2
			}
			if m.marks[i]&solid != 0 {
				a.solidKm2 += cellKm2
			}
			if class := m.Class(i); class != NoClass {
				a.classesKm2[class] += cellKm2
			}
		}
	}
	return a
}
