package cli

import (
	"strings"

	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

type comparisonListing struct {
	Receptions   map[string]int               `json:"receptions"`
	Places       int                          `json:"places"`
	BiasDB       *float64                     `json:"bias_db"`
	RMSEDB       *float64                     `json:"rmse_db"`
	Calibrations map[string]listedCalibration `json:"calibrations"`
	Points       []listedMeasurement          `json:"points"`
	Unproven     []string                     `json:"unproven_logs"`
	Assumptions  []string                     `json:"assumptions"`
	Changes      []string                     `json:"changes"`
}

type listedCalibration struct {
	Verdict       string   `json:"verdict"`
	Value         *float64 `json:"value"`
	HeldOutRMSEDB *float64 `json:"held_out_rmse_db"`
	Summary       string   `json:"summary"`
}

type listedMeasurement struct {
	From        string  `json:"from"`
	To          string  `json:"to"`
	Lat         float64 `json:"lat"`
	Lon         float64 `json:"lon"`
	DistanceM   float64 `json:"distance_m"`
	Receptions  int     `json:"receptions"`
	Reading     string  `json:"reading"`
	MeasuredDB  float64 `json:"measured_db"`
	PredictedDB float64 `json:"predicted_db"`
	Status      string  `json:"status"`
}

func listComparison(c *calibrate.Comparison, methods []calibrate.Method, changes []string) comparisonListing {
	listing := comparisonListing{
		Receptions: map[string]int{}, Places: c.Places, Calibrations: map[string]listedCalibration{}, Points: make([]listedMeasurement, len(c.Points)),
		Unproven: append([]string{}, c.Unproven...), Assumptions: append([]string{}, c.Assumptions()...), Changes: changes,
	}
	for status, count := range c.Receptions {
		listing.Receptions[calibrate.Status(status).String()] = count
	}
	if c.Accuracy.Set {
		listing.BiasDB, listing.RMSEDB = &c.Accuracy.Value.BiasDB, &c.Accuracy.Value.RMSEDB
	}
	for _, method := range methods {
		k := c.Calibration(method)
		listed := listedCalibration{Verdict: k.Verdict.String(), Summary: k.Summary}
		if k.HeldOut.Set {
			listed.Value, listed.HeldOutRMSEDB = &k.Value, &k.HeldOut.Value.RMSEDB
		}
		listing.Calibrations[method.String()] = listed
	}
	for i, p := range c.Points {
		listing.Points[i] = listedMeasurement{
			p.From.Label(), p.To.Label(), p.ToAt.Lat(), p.ToAt.Lon(), p.DistanceM, p.Receptions, p.Reading.String(), p.MeasuredDB, p.PredictedDB, p.Status.String(),
		}
	}
	return listing
}

func (m *measuredCommand) printComparison(c *calibrate.Comparison, methods []calibrate.Method, changes []string) {
	switch {
	case len(c.Scene.Measured) > 0:
		if m.list {
			m.printPoints(c.Points)
		}
		m.print(c.Headline(), c.Summary())
		m.printSection(i18n.T("Left out"), append(c.Omissions(), measuredHints(c)...))
		m.printSection(i18n.T("Calibration"), m.calibrationLines(c, methods))
		m.printSection(i18n.T("Assumptions"), c.Assumptions())
		m.printSection(i18n.T("Terms"), c.Terms())
		m.printSection(i18n.T("Saved in the scene"), changes)
	case len(changes) > 0:
		m.print(changes...)
	default:
		m.print(i18n.T("The scene has no measurements. Import a range-test log, or a feed or a radio with neighbour SNR."))
	}
}

func measuredHints(c *calibrate.Comparison) (hints []string) {
	if c.Receptions[calibrate.Unproven] > 0 {
		hints = append(hints, i18n.T("--vouch takes: %s", strings.Join(c.Unproven, ", ")))
	}
	if c.Receptions[calibrate.NoTerrain] > 0 {
		hints = append(hints, i18n.T("Use terrain download, or --flat."))
	}
	return hints
}

func (m *measuredCommand) calibrationLines(c *calibrate.Comparison, methods []calibrate.Method) (lines []string) {
	for _, k := range c.Offers(methods...) {
		if lines = append(lines, k.Summary); k.Verdict == calibrate.Helps && !m.apply {
			lines = append(lines, "  "+i18n.T("To use it, add --calibrate %v --apply.", k.Method))
		}
	}
	return lines
}

func (m *measuredCommand) printSection(title string, lines []string) {
	if len(lines) > 0 {
		m.print("", title)
	}
	for _, line := range lines {
		m.print("  " + line)
	}
}

func (m *measuredCommand) printPoints(points []calibrate.Point) {
	rows := make([][]string, len(points))
	for i, p := range points {
		rows[i] = []string{
			p.From.Label(), p.To.Label(), i18n.Distance(p.DistanceM), i18n.T("%d", p.Receptions),
			p.Bounded(p.MeasuredDB), calibrate.Signed(p.PredictedDB), p.Bounded(p.ErrorDB()), p.Status.Label().String(),
		}
	}
	m.printTable([]string{
		i18n.T("Sender"), i18n.T("Receiver"), i18n.T("Distance"), i18n.T("Receptions"), i18n.T("Measured"), i18n.T("Predicted"), i18n.T("Difference"), "",
	}, rows)
	m.print("")
}

type listedPin struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	SNRDB *float64 `json:"snr_db"`
	Lapse string   `json:"lapse,omitempty"`
}

// printPins shows both directions of a link, pinned or not.
func (s *session) printPins(scene *model.Scene, a, b *model.Node) error {
	var listing struct {
		Pins []listedPin `json:"pins"`
	}
	var rows [][]string
	for _, ends := range [][2]*model.Node{{a, b}, {b, a}} {
		snrDB, text := scene.PinnedSNR(ends[0].ID, ends[1].ID), i18n.T("calculated")
		if snrDB.Set {
			text = i18n.T("pinned to an SNR of %s", calibrate.Signed(snrDB.Value))
		}
		state, _ := scene.PinState(ends[0].ID, ends[1].ID)
		if state.Lapse != model.PinHolds {
			text = i18n.T("calculated: the pin has lapsed, because %v", state.Lapse.Label())
		}
		listing.Pins = append(listing.Pins, listedPin{From: ends[0].Label(), To: ends[1].Label(), SNRDB: orNull(snrDB), Lapse: state.Lapse.String()})
		rows = append(rows, []string{ends[0].Label() + " → " + ends[1].Label(), text})
	}
	return s.result(listing, func() { s.printTable(nil, rows) })
}
