package measured

import (
	"strings"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/canvas/residuals"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

// refusal says why a change that the flags ask for cannot be made. Then none is.
func (r result) refusal() error {
	k := r.Calibration(r.asked.method.Value)
	switch {
	case r.asked.apply && k.Verdict != calibrate.Helps:
		return i18n.Errorf("the calibration was not applied. %s", r.verdict(k))
	case r.asked.pin && len(r.Pins) == 0:
		return i18n.Errorf("no link between two nodes of the scene was measured directly")
	}
	return nil
}

// changes lists what the flags ask for.
func (r result) changes() (actions []answer.Action) {
	add := func(asked bool, action answer.Action) {
		if asked {
			actions = append(actions, action)
		}
	}
	add(r.asked.apply, calibrating(r.Calibration(r.asked.method.Value)))
	add(r.asked.clearOffsets, clearingOffsets())
	add(r.asked.pin, r.pinning("", r.Pins))
	add(r.asked.unpin, r.releasing())
	add(r.asked.clear, r.removing())
	return actions
}

// inShell names a flag wherever the window has a button. Its figures are those before any change.
func (r result) inShell() *answer.Answer {
	changes := r.changes()
	done := answer.Each(changes, func(action answer.Action) string { return action.Done })
	a := &answer.Answer{
		Summary: []string{r.headline(), r.summary()},
		Explain: func(int) answer.Evidence {
			e := r.overview()
			e.Pictures = []answer.Picture{{Name: i18n.T("Plots"), Picture: residuals.Sheet(r.drawn, r.headline())}}
			return e
		},
		JSON: func(answer.Outcome) any { return r.list(done) },
	}
	for _, twin := range r.twins {
		a.Warnings = append(a.Warnings, linkwords.AskTwin(twin)+" "+i18n.T("If so, merge the two with the command bind before you calibrate."))
	}
	if len(changes) > 0 {
		a.Asked = func(scene *model.Scene) (_ *model.Scene, err error) {
			for _, action := range changes {
				scene, err = action.Change(scene)
				if err != nil {
					return nil, err
				}
			}
			return scene, nil
		}
	}
	switch {
	case !r.empty():
		a.Sections = r.shellSections(done)
	case len(done) > 0:
		a.Summary = done
	default:
		a.Summary = []string{i18n.T("The scene has no measurements.") + " " + howToMeasure()}
	}
	return a
}

func (r result) shellSections(done []string) []answer.Section {
	indented := func(heading string, lines []string) answer.Section {
		return answer.Section{Heading: heading, Lines: answer.Each(lines, func(line string) string { return "  " + line })}
	}
	var points []*calibrate.Point
	for i := 0; r.asked.list && i < len(r.Points); i++ {
		points = append(points, &r.Points[i])
	}
	var senders answer.Table
	var verdicts []string
	for _, k := range r.offers() {
		verdicts = append(verdicts, r.verdict(k))
		if k.Verdict == calibrate.Helps && !r.asked.apply {
			verdicts = append(verdicts, "  "+i18n.T("To use it, add --calibrate %v --apply.", k.Method))
		}
		if k.Method == calibrate.Senders {
			senders = senderTable(k)
		}
	}
	if text := r.offsetsText(); text != "" {
		verdicts = append(verdicts, text)
	}
	return []answer.Section{
		{Table: pointTable(points)},
		indented(i18n.T("Left out"), append(r.omissions(), r.hints()...)),
		indented(i18n.T("Calibration"), verdicts),
		{Table: senders},
		indented(i18n.T("Assumptions"), r.assumptions()),
		indented(i18n.T("Terms"), r.terms()),
		indented(i18n.T("Saved in the scene"), done),
	}
}

func (r result) hints() (hints []string) {
	if r.Receptions[calibrate.Unproven] > 0 {
		hints = append(hints, i18n.T("--vouch takes: %s", strings.Join(r.unproven, ", ")))
	}
	if r.Receptions[calibrate.NoTerrain] > 0 {
		hints = append(hints, i18n.T("Use terrain download, or --flat."))
	}
	return hints
}
