package siting

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// coverQuestion asks for the fewest sites that cover an area.
type coverQuestion struct {
	chosen    []orb.Point // the outline of the area; nil for all that are to be covered
	equipment equipment
	sharePct  float64
	request   siting.CoverRequest
}

// adopt starts to draw an area if there is none.
func (q *coverQuestion) adopt(p *panel) {
	if !slices.ContainsFunc(p.Scene().Areas, func(a model.Area) bool { return a.Purpose == model.CoverArea }) {
		p.areas.draw(model.CoverArea)
	}
}

func (q *coverQuestion) form(p *panel) form {
	r, picker := &q.request, kit.NewSelect()
	q.listAreas(p, picker)
	draw := kit.IconButton(theme.DocumentCreateIcon(), i18n.T("Draw an area on the map"), func() { p.areas.draw(model.CoverArea) })
	device, like := q.equipment.rows(p)
	existing := kit.Choice(&r.Existing, siting.ExistingChoices, func(e siting.Existing) string { return e.Label().String() }, p.changed)
	return form{
		title: i18n.T("Sites"), pace: onRequest, follow: func() { q.listAreas(p, picker) },
		main: []fyne.CanvasObject{
			kit.Row(i18n.T("Area to cover"), "", container.NewBorder(nil, nil, nil, draw, picker)),
			kit.Row(i18n.T("Share to cover"), i18n.T("A place is covered if a handheld outdoors and a relaying node hear each other."),
				kit.NumberField(&q.sharePct, 1, 100, i18n.T("%%"), p.changed)),
			device, p.mastRow(&r.HeightM),
			kit.Row(i18n.T("Existing nodes"), i18n.T("New sites always join the existing mesh, unless you ignore it. “Join them all” also connects every node in the area that is cut off."), existing),
		},
		more: []fyne.CanvasObject{
			kit.Row(i18n.T("Most new sites"), "", kit.NumberField(&r.MaxSites, 1, siting.MaxCoverSites, "", p.changed)),
			p.marginRow(i18n.T("Mesh margin"), i18n.T("What a new site needs to the rest of the mesh."), &r.LinkMarginDB),
			p.marginRow(i18n.T("Handheld margin"), i18n.T("What a handheld needs for a place to count as covered."), &r.HandheldMarginDB),
			p.heightRow(i18n.T("Handheld height"), "", &r.HandheldM), like, p.anywhereCheck(&r.Anywhere),
		},
	}
}

// listAreas fills the picker with the scene's areas to cover.
func (q *coverQuestion) listAreas(p *panel, picker *kit.Select) {
	scene := p.Scene()
	labels, outlines := []string{i18n.T("All areas")}, [][]orb.Point{nil}
	for i, a := range scene.Areas {
		if a.Purpose == model.CoverArea {
			labels, outlines = append(labels, siting.AreaLabel(scene, i)), append(outlines, a.Outline)
		}
	}
	index := max(slices.IndexFunc(outlines, func(outline []orb.Point) bool { return slices.Equal(outline, q.chosen) }), 0)
	q.chosen, picker.Options, picker.Selected = outlines[index], labels, labels[index]
	picker.OnChanged = func(string) { q.chosen = outlines[picker.SelectedIndex()]; p.changed() }
	picker.Refresh()
}

func (q *coverQuestion) areasIn(scene *model.Scene) []model.Area {
	return slices.DeleteFunc(slices.Clone(scene.Areas), func(a model.Area) bool {
		return a.Purpose != model.CoverArea || q.chosen != nil && !slices.Equal(a.Outline, q.chosen)
	})
}

func (q *coverQuestion) search(scene *model.Scene, ground *terrain.Map) (search, string) {
	r := q.request
	q.equipment.fit(&r.Equipment, scene)
	if r.Areas, r.Share = q.areasIn(scene), q.sharePct/100; len(r.Areas) == 0 {
		return nil, i18n.T("Draw the area on the map, or import a polygon from a GeoJSON or KML file.")
	}
	return func(ctx context.Context, progress work.Progress) (*result, error) {
		plan, err := siting.FindCover(ctx, scene, ground, r, progress)
		if err != nil {
			return nil, err
		}
		return coverResult(plan), nil
	}, ""
}

// coverResult shows the plan as far as the selected step, which is also as far as it is applied.
func coverResult(plan *siting.Cover) *result {
	heat, sites, box := newHeatMap(plan.Heat), plan.Sites(), plan.Heat.Bound()
	return &result{Answer: plan, firstRow: len(sites) - 1, extent: append(positions(sites...), box.Min, box.Max), view: func(row int) view {
		v := view{overlay: heat.overlay()}
		if len(sites) == 0 {
			return v
		}
		pictures := []chart.Picture{sitingplot.Gains(plan)}
		if legs := plan.Steps[row].Legs; len(legs) > 0 {
			pictures = append(pictures, sitingplot.Profiles(legs[:1], 1))
		}
		v.picture, v.label = chart.Grid{Columns: len(pictures), Pictures: pictures}, i18n.T("Add %d sites", row+1)
		v.apply = func(scene *model.Scene) (*model.Scene, error) { return plan.Apply(scene, row+1) }
		for _, step := range plan.Steps[:row+1] {
			v.legs = append(v.legs, step.Legs...)
		}
		v.overlay.Live = func(p *canvas.Pen) { drawSites(p, sites, func(index int) bool { return index <= row }) }
		return v
	}}
}
