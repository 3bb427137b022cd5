package coverage

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Class is one entry of a legend: the cells that are drawn in one colour.
type Class struct {
	Label   func() string // in the language of the moment
	Colour  color.NRGBA
	From    float32 // the least value; −Inf for the weakest signals and for unknown terrain
	Unknown bool
	AreaKm2 float64
}

// Hex is the colour as #rrggbb.
func (c Class) Hex() string { return fmt.Sprintf("#%02x%02x%02x", c.Colour.R, c.Colour.G, c.Colour.B) }

// NoClass is the class of cells that are not drawn: out of reach, or beyond the radius.
const NoClass = -1

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	// Steps of viridis, which rises evenly in lightness for every kind of colour vision.
	ramp = []color.NRGBA{rgb(0xfde725), rgb(0x7ad151), rgb(0x22a884), rgb(0x2a788e), rgb(0x414487), rgb(0x440154)}
	// Okabe and Ito's colours for colour-blind readers, and four of Paul Tol's.
	distinct = []color.NRGBA{
		rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0x56b4e9), rgb(0xd55e00),
		rgb(0xf0e442), rgb(0x332288), rgb(0x882255), rgb(0x999933), rgb(0x117733),
	}
	unknownGrey = rgb(0x8c8c8c)
)

// classes lists the classes from best to worst.
func (m *Map) classes() []Class {
	var classes []Class
	add := func(from float32, colour color.NRGBA, text i18n.Msg, args ...any) {
		classes = append(classes, Class{Label: func() string { return text.Format(args...) }, Colour: colour, From: from})
	}
	switch m.Request.Quantity {
	case Signal:
		add(-80, ramp[0], i18n.Msg("%d dBm or more"), -80)
		for i, from := range []int{-90, -100, -110, -120} {
			add(float32(from), ramp[i+1], i18n.Msg("%d to %d dBm"), from, from+10)
		}
		add(beyond, ramp[5], i18n.Msg("below %d dBm, still received"), -120)
	case Margin, TwoWay:
		add(30, ramp[0], i18n.Msg("%d dB or more: solid"), 30)
		add(20, ramp[1], i18n.Msg("%d to %d dB: solid"), 20, 30)
		add(link.ModelErrorDB, ramp[2], i18n.Msg("%d to %d dB: solid"), link.ModelErrorDB, 20)
		add(0, ramp[4], i18n.Msg("%d to %d dB: marginal"), 0, link.ModelErrorDB)
		add(-link.ModelErrorDB, rgb(0xc9b3d9), i18n.Msg("%d to %d dB: not covered"), -link.ModelErrorDB, 0)
	case NodesHeard:
		add(5, ramp[0], i18n.Msg("%d or more"), 5)
		for i, count := range []int{4, 3, 2, 1} {
			add(float32(count), ramp[i+1], i18n.Msg("%d nodes"), count)
		}
	case BestServer:
		for i, s := range m.Sites {
			classes = append(classes, Class{Label: s.Node.Label, Colour: distinct[i%len(distinct)], From: float32(i + 1)})
		}
	}
	return append(classes, Class{Label: i18n.Msg("Unknown: no terrain").String, Colour: unknownGrey, From: beyond, Unknown: true})
}

// Class is the place in the Legend of the cell with this index, or NoClass.
func (m *Map) Class(index int) int {
	marks, quantity, unknown := m.marks[index], m.Request.Quantity, len(m.Legend)-1
	switch {
	case marks&(covered|doubtful) == doubtful:
		return unknown
	case marks&covered == 0 && quantity != Margin && quantity != TwoWay:
		return NoClass
	case quantity == BestServer:
		return int(marks & number)
	}
	value, _ := m.Value(index)
	for class := range unknown {
		if value >= m.Legend[class].From {
			return class
		}
	}
	return NoClass
}

// Image draws the map with a pixel for each cell, transparent where there is no class.
func (m *Map) Image() *image.Paletted {
	palette, shades := color.Palette{color.NRGBA{}}, []uint8{0}
	for _, class := range m.Legend {
		if !slices.Contains(palette, color.Color(class.Colour)) {
			palette = append(palette, class.Colour)
		}
		shades = append(shades, uint8(palette.Index(class.Colour)))
	}
	picture := image.NewPaletted(image.Rectangle{Max: m.Rect.Size()}, palette)
	for i := range picture.Pix {
		picture.Pix[i] = shades[m.Class(i)-NoClass]
	}
	return picture
}

// Describe says what the map shows at a point. It is empty beyond the radius.
func (m *Map) Describe(p orb.Point) string {
	cell, inside := m.Cell(p)
	if !inside {
		return ""
	}
	index := m.Index(cell)
	value, ok := m.Value(index)
	switch class, quantity := m.Class(index), m.Request.Quantity; {
	case class == len(m.Legend)-1:
		return m.Legend[class].Label()
	case !ok:
		return ""
	case quantity == Signal:
		return i18n.T("%.1f dBm", link.Tenths(float64(value)))
	case quantity == NodesHeard:
		return i18n.Nodes(int(value))
	case quantity == BestServer && class != NoClass:
		return m.Legend[class].Label() + ", " + i18n.T("%.1f dB", link.Tenths(float64(m.best[index])))
	}
	return i18n.T("%.1f dB", link.Tenths(float64(m.best[index])))
}
