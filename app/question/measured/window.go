package measured

import (
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// inWindow puts each button under the sentence that it acts on.
func (r result) inWindow() *answer.Answer {
	if r.empty() {
		return &answer.Answer{
			Summary: []string{i18n.T("The scene has no measurements."), howToMeasure()},
			Sections: []answer.Section{
				{Actions: []answer.Action{
					{Label: i18n.T("Import…"), Command: "import", Leading: true},
					{Label: i18n.T("Survey on foot or by car…"), Command: "survey"},
				}},
				r.offsetsInUse(),
				r.pinsAndLogs(),
			},
		}
	}
	a := &answer.Answer{
		Summary:     []string{r.headline(), r.summary()},
		Assumptions: slices.Concat(r.assumptions(), r.terms()),
		Rows:        pointTable(r.drawn), Chosen: noPoint, Explain: r.explain,
	}
	if len(r.drawn) < len(r.Points) {
		a.Assumptions = append(a.Assumptions, i18n.T("All points count, but only %d of the %d are drawn and listed.", len(r.drawn), len(r.Points)))
	}
	for _, twin := range r.twins {
		a.Sections = append(a.Sections, answer.Section{Lines: []string{linkwords.AskTwin(twin)}, Actions: []answer.Action{binding(twin)}})
	}
	a.Sections = slices.Concat(a.Sections, r.calibrations(), []answer.Section{r.offsetsInUse(), r.leftOut(), r.pinsAndLogs()})
	return a
}

func (r result) calibrations() (sections []answer.Section) {
	// The exponent gives up the scene's model, so it is never the one that stands out.
	best := calibrate.Offset
	if k := r.Calibration(calibrate.Senders); k.Verdict == calibrate.Helps && k.HeldOut.Value.RMSEDB < r.Calibration(best).HeldOut.Value.RMSEDB {
		best = k.Method
	}
	for _, k := range r.offers() {
		section := answer.Section{Lines: []string{r.verdict(k)}, Table: senderTable(k)}
		if k.Verdict == calibrate.Helps {
			action := calibrating(k)
			action.Leading = k.Method == best && len(r.twins) == 0
			section.Actions = []answer.Action{action}
		}
		sections = append(sections, section)
	}
	sections[0].Heading = i18n.T("Calibration")
	return sections
}

func (r result) offsetsInUse() answer.Section {
	if text := r.offsetsText(); text != "" {
		return answer.Section{Lines: []string{text}, Actions: []answer.Action{clearingOffsets()}}
	}
	return answer.Section{}
}

func (r result) leftOut() answer.Section {
	section := answer.Section{Heading: i18n.T("Left out"), Lines: r.omissions()}
	if r.Receptions[calibrate.Unproven] > 0 {
		section.Actions = append(section.Actions, answer.Action{
			Label: i18n.T("Nothing could have relayed"), Help: strings.Join(r.unproven, "\n"),
			Ask: Name, With: map[string][]string{vouchKey: r.unproven},
		})
	}
	if r.Receptions[calibrate.NoTerrain] > 0 {
		section.Actions = append(section.Actions,
			answer.Action{Label: i18n.T("Get the terrain…"), Fetch: r.missingTerrain()},
			answer.Action{Label: i18n.T("Take the ground as flat"), Ask: Name, With: map[string][]string{flatKey: {"true"}}})
	}
	return section
}

func (r result) missingTerrain() terrain.Region {
	const marginM = 1000
	var ends []orb.Point
	for _, p := range r.drawn {
		if p.Status == calibrate.NoTerrain {
			ends = append(ends, p.FromAt, p.ToAt)
		}
	}
	if len(ends) == 0 { // they were all thinned away
		ends = r.overview().Extent
	}
	return terrain.Around(ends, marginM)
}

func (r result) pinsAndLogs() answer.Section {
	section := answer.Section{Heading: i18n.T("Pins and logs")}
	if len(r.Pins) > 0 {
		section.Actions = append(section.Actions, r.pinning(i18n.T("Pin all links"), r.Pins))
	}
	if len(r.Scene.Pins) > 0 {
		section.Actions = append(section.Actions, r.releasing())
	}
	if len(r.Scene.Measured) > 0 {
		section.Actions = append(section.Actions, r.removing())
	}
	return section
}
