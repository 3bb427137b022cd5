package terrainpanel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/elevation"
)

// areaKind is a way to say which ground is wanted.
type areaKind uint8

const (
	wholeScene areaKind = iota
	alongLinks
	inView
	drawn
	given // by another feature
)

func (k areaKind) label() string {
	return [...]i18n.Msg{
		i18n.Msg("Around the scene"), i18n.Msg("Only under links"), i18n.Msg("In view"), i18n.Msg("Drawn on the map"),
		i18n.Msg("The suggested area"),
	}[k].String()
}

// area is the ground to download or to pack.
type area struct {
	kind    areaKind
	marginM float64              // around the whole scene
	box     model.Opt[orb.Bound] // the view, or what was drawn
	given   terrain.Region
}

// region is nil while there is no area.
func (a area) region(scene *model.Scene) terrain.Region {
	switch {
	case a.kind == given && a.given != nil:
		return a.given
	case a.kind == wholeScene || a.kind == given:
		return elevation.SceneRegion(scene, a.marginM)
	case a.kind == alongLinks:
		return elevation.LinksRegion(scene)
	case a.box.Set:
		return terrain.Region{a.box.Value}
	default:
		return nil
	}
}

// form returns the rows that edit the area, and the drop-down among them.
func (a *area) form(kinds []areaKind, changed func()) (fyne.CanvasObject, *kit.Select) {
	margin := kit.Row(i18n.T("Beyond the nodes"), i18n.T("For a coverage map, give its radius."),
		kit.LengthField(&a.marginM, 0, coverage.MaxRadiusM, i18n.LongUnit(), changed))
	kit.ShowIf(margin, a.kind == wholeScene)
	choice := kit.Choice(&a.kind, kinds, areaKind.label, func() {
		kit.ShowIf(margin, a.kind == wholeScene)
		changed()
	})
	help := i18n.T("For a few distant nodes, the ground under their links is much less than the whole scene.")
	return container.NewVBox(kit.Row(i18n.T("Extent"), help, choice), margin), choice
}

// boxTool lets the user drag out one box.
func boxTool(s *shell.Shell, done func(orb.Bound)) *mapview.Tool {
	return &mapview.Tool{
		Hint:  i18n.T("Drag a box around the area; Esc to stop."),
		Hover: func(mapview.Pointer) desktop.Cursor { return desktop.CrosshairCursor },
		Done:  func() { s.Map.Set("tool", canvas.Overlay{}) },
		Drag: func(from mapview.Pointer) *mapview.Drag {
			box := from.At.Bound()
			return &mapview.Drag{
				Move: func(to mapview.Pointer) {
					box = geo.Bound([]orb.Point{from.At, to.At})
					s.Map.Set("tool", canvas.Overlay{Live: boxLayer(box, 0.12, 2)})
				},
				End: func(cancelled bool) {
					s.Map.Set("tool", canvas.Overlay{})
					if !cancelled {
						s.Map.SetTool(nil)
						done(box)
					}
				},
			}
		},
	}
}

// boxLayer tints a box, and outlines it unless the width is zero.
func boxLayer(box orb.Bound, opacity, width float64) canvas.Layer {
	// Points on the way keep a box wider than half the world from being drawn the short way round.
	const steps = 3
	outline := make([]orb.Point, 2*(steps+1))
	for i := range steps + 1 {
		lon := box.Left() + (box.Right()-box.Left())*float64(i)/steps
		outline[i], outline[len(outline)-1-i] = geo.At(box.Top(), lon), geo.At(box.Bottom(), lon)
	}
	return func(p *canvas.Pen) {
		pixels := p.Pixels(outline...)
		p.List.Fill(pixels, draw.Fade(p.Theme.Accent, opacity))
		if width > 0 {
			p.List.Loop(pixels, p.Scaled(draw.Stroke{Colour: p.Theme.Accent, Width: width}))
		}
	}
}

// regionLayer outlines a region of one box, and tints one of many.
func regionLayer(region terrain.Region) canvas.Layer {
	if len(region) == 1 {
		return boxLayer(region[0], 0, 2)
	}
	var boxes []canvas.Layer
	for _, box := range region {
		boxes = append(boxes, boxLayer(box, 0.08, 0))
	}
	return stacked(boxes)
}

// stacked draws layers one over another.
func stacked(layers []canvas.Layer) canvas.Layer {
	return func(p *canvas.Pen) {
		for _, layer := range layers {
			layer(p)
		}
	}
}
