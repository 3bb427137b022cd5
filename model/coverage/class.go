package coverage

import "meshplan/model/link"

// Class is a band of values, which is drawn in one colour.
type Class struct {
	From    float32 // the least value; −Inf for the weakest signals and for unknown terrain
	Unknown bool
	AreaKm2 float64

	least float32 // From, but a chance as its margin, which is quicker to compare
}

// NoClass is the class of cells that are not drawn: out of reach, or beyond the radius.
const NoClass = -1

// classes lists the classes from best to worst, the unknown last.
func (m *Map) classes() (classes []Class) {
	var froms []float32
	switch m.Request.Quantity {
	case Signal:
		froms = []float32{-80, -90, -100, -110, -120, beyond}
	case Margin, TwoWay:
		froms = []float32{30, 20, link.SolidDB, 0, -link.ModelErrorDB}
	case Chance:
		froms = []float32{link.SolidDB, 0, -link.ModelErrorDB}
	case NodesHeard:
		froms = []float32{5, 4, 3, 2, 1}
	case BestServer:
		for i := range m.Sites {
			froms = append(froms, float32(i+1))
		}
	}
	for _, from := range froms {
		class := Class{From: from, least: from}
		if m.Request.Quantity == Chance {
			class.From = chanceOf(from)
		}
		classes = append(classes, class)
	}
	return append(classes, Class{From: beyond, Unknown: true})
}

func chanceOf(marginDB float32) float32 { return float32(link.ChanceOf(float64(marginDB))) }

// Class is the place among the Classes of the cell with this index, or NoClass.
func (m *Map) Class(index int) int {
	marks, quantity, unknown := m.marks[index], m.Request.Quantity, len(m.Classes)-1
	showsShortfall := quantity == Margin || quantity == TwoWay || quantity == Chance
	switch {
	case marks&(covered|doubtful) == doubtful:
		return unknown
	case marks&covered == 0 && (!showsShortfall || m.best[index] < -link.ModelErrorDB):
		return NoClass
	case quantity == BestServer:
		return int(marks & number)
	}
	value := m.best[index]
	if quantity == NodesHeard {
		value = float32(marks & number)
	}
	for class := range unknown {
		if value >= m.Classes[class].least {
			return class
		}
	}
	return NoClass
}
