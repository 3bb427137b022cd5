package chart

import "slices"

// key is an entry of the legend.
type key struct {
	name   string
	swatch func(s *surface, in box)
}

// named returns the legend entry of a mark, or none if it has no name.
func named(name string, swatch func(s *surface, in box)) []key {
	if name == "" {
		return nil
	}
	return []key{{name, swatch}}
}

func filledSwatch(p coat) func(*surface, box) {
	return func(s *surface, in box) {
		in.left += s.px(4)
		s.fill(p, rounded(in, s.px(2)))
	}
}

// Distances of the legend, in display units.
const (
	swatchWidth = 16
	swatchGap   = 5
	keyGap      = 12
)

// drawHeader draws the title, the title of the upright axis and the legend, and returns where the
// plot starts. The legend shares the last line with the others if it fits there.
func (c Chart) drawHeader(s *surface, room box) float64 {
	row := s.px(rowHeight)
	y, left, right := room.top+row/2-s.px(3), room.left, room.right
	hasAxisTitle := c.Y.Title != ""
	if c.Title != "" {
		title := s.shorten(c.Title, titleText, right-left)
		s.write(title, Point{X: left, Y: y}, titleText, Ink)
		if hasAxisTitle {
			y += row
		} else {
			left += s.width(title, titleText)
		}
	}
	if hasAxisTitle {
		axisTitle := s.shorten(c.Y.Title, plainText, right-left)
		s.write(axisTitle, Point{X: left, Y: y}, plainText, Muted)
		left += s.width(axisTitle, plainText)
	}
	keys, occupied := c.keys(), left > room.left
	if !occupied && len(keys) == 0 {
		return room.top
	}
	if fits, width := s.fitKeys(keys, right-left-s.px(keyGap)); fits == len(keys) {
		s.drawKeys(keys, Point{X: right - width, Y: y})
		return y + row*0.8
	}
	if !occupied {
		y -= row
	}
	for len(keys) > 0 && y < room.top+(room.bottom-room.top)/3 {
		fits, _ := s.fitKeys(keys, room.right-room.left)
		y += row
		s.drawKeys(keys[:max(fits, 1)], Point{X: room.left, Y: y})
		keys = keys[max(fits, 1):]
	}
	return y + row*0.8
}

// keys returns the legend, with each name once.
func (c Chart) keys() []key {
	var keys []key
	for _, m := range c.Marks {
		for _, k := range m.keys() {
			if !slices.ContainsFunc(keys, func(other key) bool { return other.name == k.name }) {
				keys = append(keys, k)
			}
		}
	}
	return keys
}

func (s *surface) keyWidth(k key) float64 {
	return s.px(swatchWidth+swatchGap) + s.width(k.name, plainText)
}

// fitKeys returns how many keys fit into a line, and their width.
func (s *surface) fitKeys(keys []key, room float64) (count int, width float64) {
	width = -s.px(keyGap)
	for i, k := range keys {
		next := width + s.px(keyGap) + s.keyWidth(k)
		if next > room {
			return i, width
		}
		width = next
	}
	return len(keys), width
}

func (s *surface) drawKeys(keys []key, at Point) {
	for _, k := range keys {
		k.swatch(s, box{left: at.X, top: at.Y - s.px(5), right: at.X + s.px(swatchWidth), bottom: at.Y + s.px(5)})
		s.write(k.name, Point{X: at.X + s.px(swatchWidth+swatchGap), Y: at.Y}, plainText, Ink)
		at.X += s.keyWidth(k) + s.px(keyGap)
	}
}
