// Package covered asks where a handheld would hear some nodes.
package covered

import (
	"cmp"
	"context"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/coverageplot"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/storage/rasterout"
)

type asking struct {
	request    coverage.Request
	radiusM    model.Opt[float64]
	cellM      model.Opt[float64]
	finest     bool
	opacityPct float64
}

// New returns the question with its defaults.
func New() question.Question { return &asking{request: coverage.DefaultRequest(), opacityPct: 60} }

func (*asking) About() question.About {
	return question.About{
		Name: "coverage", Topic: question.Links, Quick: true, Layer: true, Key: "G",
		Title: i18n.T("Coverage"),
		Asks:  i18n.T("Coverage"),
		Short: i18n.T("Map where nodes can be heard"),
		Long:  i18n.T("Maps the named nodes, or all that are switched on, for a handheld with an antenna of 0 dBi, or the one that --rx-device names. A .tif holds the values themselves; .png, .kmz and .geojson hold the classes of the legend."),
		Example: "meshplan coverage hills.meshplan \"East ridge\" --radius 30km --out ridge.tif\n" +
			"meshplan coverage hills.meshplan --radius 10km --quantity two-way --out mesh.kmz",
		Outputs: []question.Output{{
			Key: "out", Label: i18n.T("Export the coverage map"),
			Help:       i18n.T("write the map to this file: %s", strings.Join(rasterout.Extensions, ", ")),
			Extensions: rasterout.Extensions, Synonyms: rasterout.Synonyms, Files: rasterout.Files,
		}},
	}
}

func (q *asking) Inputs() []question.Input {
	const mostPct, stepPct = 100, 5
	r, twoWay := &q.request, func(v question.Values) bool { return v.Get("quantity") == coverage.TwoWay.String() }
	return append([]question.Input{{
		Key: "NODE", Argument: true, Optional: true, Label: i18n.T("Coverage of"), Empty: i18n.T("The whole mesh"),
		Help:  i18n.T("a node to map"),
		Value: question.BindAll(&r.Nodes, model.PlacedNode),
	}, {
		Key: "quantity", Leading: true, Label: i18n.T("Map of"), Initial: coverage.Chance.String(),
		Help:  i18n.T("what to map"),
		Value: question.Bind(&r.Quantity, model.OneOf(coverage.Quantities)),
	}, {
		Key: "radius", Far: true, Label: i18n.T("Radius"), Empty: i18n.T("as far as the signal"),
		Help:  i18n.T("how far from each node to look; unless given, as far as the signal reaches"),
		Value: question.Bind(&q.radiusM, model.OrEmpty(model.AnyLength)),
	}, {
		Key: "cell", Only: answer.InShell,
		Help:  i18n.T("the size of a cell; unless given, the terrain's, or larger for a large mesh"),
		Value: question.Bind(&q.cellM, model.OrEmpty(model.AnyLength)),
	}, {
		Key: "opacity", Only: answer.InWindow, Label: i18n.T("Opacity"), Unit: "%",
		Slider: question.Slider{Max: mostPct, Step: stepPct},
		Value:  question.Bind(&q.opacityPct, model.Number(0, mostPct)),
	}, {
		Key: "finest", Only: answer.InWindow, Label: i18n.T("Finest cells, however long it takes"),
		Value: question.Bind(&q.finest, model.Switch),
	}}, handheldInputs(r, twoWay)...)
}

// handheldInputs describes the handheld. Unless sends is nil, it says when the handheld's own power matters.
func handheldInputs(r *coverage.Request, sends func(question.Values) bool) []question.Input {
	handheld := i18n.T("The handheld that listens")
	device := sited.HandheldDevice(&r.Device)
	device.Group, device.Label = handheld, i18n.T("Device")
	return []question.Input{device, {
		Key: "rx-height", Group: handheld, Label: i18n.T("Antenna height"),
		Help:  i18n.T("the handheld's height above the ground"),
		Value: question.Bind(&r.Receiver.HeightM, model.AnyLength),
	}, {
		Key: "rx-surroundings", Group: handheld, Label: i18n.T("Surroundings"), Empty: i18n.T("As the map shows"),
		Help:  i18n.T("what stands around the handheld; unless given, what the land cover and the scene's environment say"),
		Value: question.Bind(&r.Receiver.Surroundings, model.OrEmpty(model.OneOf(model.Environments))),
	}, {
		Key: "rx-placement", Group: handheld, Label: i18n.T("Placement"),
		Help:  i18n.T("where the handheld is"),
		Value: question.Bind(&r.Placement, model.OneOf(model.Placements)),
	}, {
		Key: "rx-power", Group: handheld, Label: i18n.T("Transmit power"), Unit: i18n.T("dBm"), Empty: i18n.T("typical"),
		Help:     i18n.T("what the handheld sends for two-way reach, in dBm; its device's or 22 unless given, within the region's limit"),
		Value:    question.Bind(&r.TxPowerDBm, model.OrEmpty(model.Number(coverage.MinTxPowerDBm, coverage.MaxTxPowerDBm))),
		Relevant: sends,
	}}
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	r := &q.request
	r.Nodes = w.Scene.Pick(model.IDs(r.Nodes)...) // a node that is named twice counts once
	if w.Face == answer.InWindow && !w.OnPaper {
		return q.runLive(ctx, w)
	}
	if err := q.chooseExtent(ctx, w); err != nil {
		return nil, err
	}
	m, err := coverage.CalculateMesh(ctx, w.Scene, w.Ground, *r, w.Stage(i18n.T("Coverage")))
	if err != nil {
		return nil, err
	}
	if m.Cells == 0 {
		return nil, cmp.Or(m.Sites[0].CheckGround(),
			i18n.Errorf("there is no terrain under %s, so coverage is unknown; get some with terrain download or terrain add", m.Sites[0].Node.Label()))
	}
	describe := q.describer(coverageplot.New(m), w.Face)
	if w.OnPaper {
		return framed(describe, m), nil
	}
	return describe, nil
}

// chooseExtent takes the radius and the cells that were given. With neither, a map whose signal passes the
// usual radius grows to hold it, in larger cells, so that it takes no longer.
func (q *asking) chooseExtent(ctx context.Context, w *question.World) error {
	r := &q.request
	r.RadiusM, r.CellM = q.radiusM.Or(r.RadiusM), q.cellM.Value
	if q.radiusM.Set || q.cellM.Set {
		return nil
	}
	reachM, err := coverage.Reach(ctx, w.Scene, w.Ground, *r)
	switch {
	case err != nil:
	case w.OnPaper:
		r.RadiusM, r.Budget = reachM, coverage.SharpCells
	case reachM > r.RadiusM:
		r.RadiusM, r.Budget = reachM, max(coverage.SharpCells, coverage.UsualCells*cmp.Or(len(r.Nodes), len(w.Scene.Active())))
	}
	return err
}
