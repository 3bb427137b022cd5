package siting

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
)

// areas draws the scene's areas on the map, and lets the user draw more.
type areas struct {
	*shell.Shell
	list  *areaList // nil until it is first opened
	shown []model.Area
}

func installAreas(s *shell.Shell) *areas {
	a := &areas{Shell: s}
	s.On(shell.SceneChanged, func() {
		all := s.Scene().Areas
		if len(all) == len(a.shown) && (len(all) == 0 || &all[0] == &a.shown[0]) {
			return // a scene's slices never change, and a new overlay redraws the whole map
		}
		a.shown = all
		s.Map.Set(slot+" areas", areasOverlay(s.Scene(), s.Map.Theme())) // just above a search's map
		if a.list != nil {
			a.list.update()
		}
	})
	s.Reopen(areasID, a.openList)
	return a
}

func (a *areas) commands() []shell.Command {
	return []shell.Command{a.drawCommand(), {Group: 1, Label: i18n.T("Areas…"), Do: a.openList}}
}

func (a *areas) drawCommand() shell.Command {
	return shell.Command{Group: 1, Label: i18n.T("Draw an area"), Items: a.drawChoices}
}

func (a *areas) drawChoices() (items []shell.Command) {
	for _, purpose := range model.AreaPurposes {
		items = append(items, shell.Command{Label: purpose.Label().String(), Do: func() { a.draw(purpose) }})
	}
	return items
}

func (a *areas) remove(index int) {
	a.Doc.Edit(i18n.T("Delete the area"), siting.RemoveAreas(a.Scene(), index))
}

// reachUnits is how close to a point a click must be to mean it.
const reachUnits = 9

func (a *areas) near(at mapview.Pointer, point orb.Point) bool {
	camera := a.Map.Camera()
	return camera.Pixel(point).Sub(at.Pixel).Len() <= reachUnits*camera.Scale
}

// under returns the index of the smallest area under the pointer.
func (a *areas) under(at mapview.Pointer) (index int, found bool) {
	all := a.Scene().Areas
	for i, area := range all {
		hit := siting.AreaContains(area, at.At) || len(area.Outline) == 1 && a.near(at, area.Outline[0])
		if hit && (!found || siting.AreaKm2(area) < siting.AreaKm2(all[index])) {
			index, found = i, true
		}
	}
	return index, found
}

// draw lets the next clicks on the map outline an area.
func (a *areas) draw(purpose model.AreaPurpose) {
	var corners []orb.Point
	sketch := func(outline []orb.Point) {
		a.Map.Set("tool", canvas.Overlay{Live: func(p *canvas.Pen) {
			drawArea(p, model.Area{Purpose: purpose, Outline: outline})
			for _, corner := range outline {
				p.Marker(corner, draw.Square, 3.5, areaColour(p.Theme, purpose))
			}
		}})
	}
	finish := func() {
		scene, err := siting.PutArea(a.Scene(), len(a.Scene().Areas), model.Area{Purpose: purpose, Outline: corners})
		if err != nil {
			a.Notify(kit.Sentence(err.Error()))
			return
		}
		a.Map.SetTool(nil)
		a.Doc.Edit(i18n.T("Draw an area"), scene)
	}
	hint := i18n.T("Click each corner, then the first again; Esc to stop.")
	if purpose != model.CoverArea {
		hint = i18n.T("Click each corner and the first again, or one spot twice.")
	}
	a.Map.SetTool(&mapview.Tool{
		Hint: hint,
		Hover: func(p mapview.Pointer) desktop.Cursor {
			sketch(append(slices.Clone(corners), p.At))
			return desktop.CrosshairCursor
		},
		Tap: func(p mapview.Pointer) {
			if len(corners) > 0 && (a.near(p, corners[0]) || a.near(p, corners[len(corners)-1])) {
				finish()
				return
			}
			corners = append(slices.Clone(corners), siting.Snap(p.At))
			sketch(corners)
		},
		Key: func(key fyne.KeyName) bool {
			switch key {
			case fyne.KeyReturn, fyne.KeyEnter:
				finish()
			case fyne.KeyBackspace, fyne.KeyDelete:
				corners = corners[:max(len(corners)-1, 0)]
				sketch(corners)
			default:
				return false
			}
			return true
		},
		Done: func() { a.Map.Set("tool", canvas.Overlay{}) },
	})
}

func areaColour(theme *canvas.Theme, purpose model.AreaPurpose) color.NRGBA {
	return [...]color.NRGBA{theme.Text, theme.Accent, theme.Unlikely}[purpose]
}

// areaStroke tells the purposes apart by dash as well as by colour.
func areaStroke(theme *canvas.Theme, purpose model.AreaPurpose) draw.Stroke {
	return draw.Stroke{Colour: areaColour(theme, purpose), Width: 1.8, Dash: [...]float64{0, 8, 3}[purpose]}
}

func drawArea(p *canvas.Pen, area model.Area) {
	stroke := areaStroke(p.Theme, area.Purpose)
	switch len(area.Outline) {
	case 0:
	case 1:
		p.Marker(area.Outline[0], [...]draw.Shape{draw.Square, draw.Diamond, draw.Cross}[area.Purpose], 5, stroke.Colour)
	default:
		p.Polygon(area.Outline, draw.Fade(stroke.Colour, [...]float64{0.04, 0.15, 0.2}[area.Purpose]), stroke)
	}
}

func areasOverlay(scene *model.Scene, theme *canvas.Theme) canvas.Overlay {
	if len(scene.Areas) == 0 {
		return canvas.Overlay{}
	}
	legend := &canvas.Legend{Title: i18n.T("Areas")}
	for _, purpose := range model.AreaPurposes {
		if slices.ContainsFunc(scene.Areas, func(a model.Area) bool { return a.Purpose == purpose }) {
			legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: purpose.Label().String(), Stroke: areaStroke(theme, purpose)})
		}
	}
	return canvas.Overlay{Legend: legend, Under: func(p *canvas.Pen) {
		for _, area := range scene.Areas {
			drawArea(p, area)
		}
	}}
}
