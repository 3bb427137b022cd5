package terrainpanel

import (
	"context"

	"meshplan/app/jobs"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
)

// replan works out the download's size, which needs no network.
func (d *downloadTab) replan() {
	if !d.Side.Has(d.tab) {
		return
	}
	if d.area.kind == inView {
		d.area.box = model.Some(d.Map.Camera().Bound())
	}
	if d.area.kind == drawn && !d.area.box.Set {
		d.Jobs.Cancel(planKey)
		d.showPlan(elevation.Plan{}, i18n.T("Drag a box on the map."))
		return
	}
	d.plan = elevation.Plan{}
	d.showState()
	area, zoom, scene := d.area, d.zoom, d.Scene()
	shell.Start(d.Shell, jobs.Job[elevation.Plan]{
		Slot: planKey,
		Work: func(ctx context.Context, _ work.Progress) (elevation.Plan, error) {
			if err := jobs.Pause(ctx, settleTime/3); err != nil {
				return elevation.Plan{}, err
			}
			return planFor(d.Workspace, area.region(scene), zoom)
		},
		Done:   func(plan elevation.Plan) { d.showPlan(plan, sizeOf(plan)) },
		Failed: func(err error) { d.showPlan(elevation.Plan{}, sentenceOf(err)) },
	})
}

func sizeOf(plan elevation.Plan) string {
	if len(plan.Missing) == 0 {
		return plan.Summary()
	}
	return i18n.T("About %s (tiles: %d of %d)", elevation.FormatBytes(plan.Bytes()), len(plan.Missing), plan.Tiles)
}

func (d *downloadTab) showPlan(plan elevation.Plan, summary string) {
	d.plan, d.size.TextStyle.Bold = plan, len(plan.Missing) > 0
	d.size.SetText(summary)
	overlay := canvas.Overlay{}
	if len(plan.Missing) > 0 {
		overlay.Under = planLayer(plan)
		overlay.Legend = &canvas.Legend{Entries: []canvas.LegendEntry{{Label: i18n.T("Tiles to download"), Colour: draw.Fade(d.Map.Theme().Accent, 0.35)}}}
	}
	if d.area.kind == drawn && d.area.box.Set {
		overlay.Live = boxLayer(d.area.box.Value, 0, 2)
	}
	d.Map.SetFor(d.tab, planKey, overlay)
	d.showDetail()
	d.showState()
}

// planLayer tints the tiles to download, and outlines each unless there are too many to tell apart.
func planLayer(plan elevation.Plan) canvas.Layer {
	const mostOutlined = 400
	var boxes []canvas.Layer
	if len(plan.Missing) > mostOutlined {
		for _, column := range plan.Columns() {
			boxes = append(boxes, boxLayer(column, 0.25, 0))
		}
		return stacked(boxes)
	}
	for _, tile := range plan.Missing {
		boxes = append(boxes, boxLayer(tile.Bound(), 0.14, 0.5))
	}
	return stacked(boxes)
}

// showDetail names the zoom levels by their cells, which shrink towards the poles.
func (d *downloadTab) showDetail() {
	lat := d.Map.Camera().Middle().Lat()
	if d.plan.Tiles > 0 {
		lat = d.plan.LatDeg
	}
	d.detail.Options = nil
	for zoom := elevation.MinZoom; zoom <= elevation.MaxZoom; zoom++ {
		cellM := terrain.TileLattice(zoom, canvas.TileSize).ResolutionM(lat)
		d.detail.Options = append(d.detail.Options, i18n.T("%s (zoom %d)", i18n.Distance(cellM), zoom))
	}
	d.detail.Selected = d.detail.Options[d.zoom-elevation.MinZoom]
	d.detail.Refresh()
}
