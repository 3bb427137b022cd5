package capacityplot

import (
	"meshplan/canvas/chart"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// mostSlots is the longest superframe that is drawn slot by slot. In a longer one they would blur.
const mostSlots = 100

// superframes shows one round of each rule, all on one time scale.
func superframes(s *capacity.Study) chart.Picture {
	c := chart.Chart{Title: i18n.T("One superframe, to scale"), X: chart.Axis{Unit: i18n.T("s")}}
	if s.Result.Churn {
		c.Title += ", " + i18n.T("without fading")
	}
	for _, mode := range sfModes() { // keys only, to keep the legend in order
		c.Marks = append(c.Marks, chart.Boxes{Name: sfName(mode), Colour: modeColour(mode)})
	}
	for rule, frame := range s.Superframes() {
		c.Y.Categories = append(c.Y.Categories, capacity.Rule(rule).String())
		row, atS := chart.Span{Min: float64(rule) - 0.3, Max: float64(rule) + 0.3}, 0.0
		for _, slots := range frame {
			c.Marks = append(c.Marks, slotBoxes(slots, atS, row, s.Result.Members <= mostSlots))
			atS += float64(slots.Count) * slots.LengthMS / 1000
		}
		caption := i18n.T("%d packets\nin %s s", frame.Packets(), i18n.Number(atS, 1))
		c.Marks = append(c.Marks, chart.Note{At: chart.Point{X: atS, Y: float64(rule)}, Text: caption, Side: chart.RightOf})
		const roomForCaption = 1.2
		c.X.Span.Max = max(c.X.Span.Max, roomForCaption*atS)
	}
	return withNotice(c, s)
}

// slotBoxes draws the time on air of a run of slots, which leaves guard times and packing blank.
func slotBoxes(slots capacity.Slots, startS float64, row chart.Span, singly bool) chart.Boxes {
	boxes := chart.Boxes{Colour: modeColour(slots.Mode)}
	switch slots.Use {
	case capacity.Wasted:
		boxes = chart.Boxes{Name: i18n.T("wasted"), Colour: chart.Muted, Fill: chart.Hatched}
	case capacity.Beacon:
		boxes = chart.Boxes{Name: i18n.T("beacon"), Colour: chart.Purple}
	case capacity.Packet:
	}
	count, airS := slots.Count, slots.AirMS/1000
	if !singly {
		count, airS = 1, float64(slots.Count)*slots.LengthMS/1000
	}
	for i := range count {
		box := chart.Box{Y: row}
		box.X.Min = startS + float64(i)*slots.LengthMS/1000
		box.X.Max = box.X.Min + airS
		if slots.Use == capacity.Packet {
			box.Label = slots.Mode.String()
		}
		boxes.Boxes = append(boxes.Boxes, box)
	}
	return boxes
}
