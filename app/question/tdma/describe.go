package tdma

import (
	"meshplan/app/answer"
	"meshplan/canvas/capacityplot"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// finding is a study, with what else its answer needs.
type finding struct {
	*capacity.Study
	picture        capacityplot.Plot
	face           answer.Face
	idleHysteresis bool

	zones    *capacity.Zones // nil without a scene or a map to show them on
	zonesErr error           // the rules can be compared without them
}

var ruleHelp = [...]i18n.Msg{
	capacity.Static:  i18n.Msg("One given SF for everyone. The slots of those that it does not reach are wasted."),
	capacity.PerCell: i18n.Msg("One SF for everyone: the fastest that the weakest reachable member can use."),
	capacity.PerLink: i18n.Msg("Each member uses its own fastest SF."),
	capacity.Oracle:  i18n.Msg("The one fixed SF that carries most, whoever it leaves out. It is chosen with hindsight, as a yardstick."),
}

func (s finding) describe() *answer.Answer {
	a := &answer.Answer{
		Summary: verdict(s.Study), Concludes: true, Assumptions: []string{disclaimer.String()}, Warnings: s.warnings(),
		Explain: s.explain,
		Files:   map[string]answer.WriteFile{"csv": s.saveFigures, "plot": s.savePictures},
		JSON:    func(answer.Outcome) any { return list(s.Study) },
	}
	rules := rulesSection(s.Study)
	printed := []answer.Section{section(ladderTable(s.Study)), membersSection(s.Study), rules, section(sweepTable(s.Study)), section(sizesTable(s.Study))}
	for _, p := range printed {
		p.Only = answer.InShell
		a.Sections = append(a.Sections, p)
	}
	a.Rows, a.Chosen = rules.Table, int(s.Result.Best())
	a.Rows.Only = answer.InWindow
	for _, sentence := range findings(s.Study) {
		a.Sections = append(a.Sections, answer.Section{Lines: []string{sentence}})
	}
	if s.face == answer.InWindow {
		a.Warnings = append([]string{disclaimer.String()}, a.Warnings...)
		a.Assumptions = append([]string{rules.Heading + "."}, rules.Lines...)
	}
	return a
}

func (s finding) warnings() (warnings []string) {
	switch members, track := s.TerrainGaps(); {
	case members > 0:
		warnings = append(warnings, i18n.T("Terrain is missing on the paths to %d of the members, so hills may block them.", members))
	case track:
		warnings = append(warnings, i18n.T("Terrain is missing between the coordinator and the track, so hills may block it."))
	case s.zonesErr != nil:
		warnings = append(warnings, i18n.T("The zones cannot be drawn: %v.", s.zonesErr))
	}
	if s.face == answer.InShell && !s.Result.Reached() { // under --json, only this says why all is zero
		warnings = append(warnings, verdict(s.Study)[0])
	}
	if s.idleHysteresis {
		warnings = append(warnings, i18n.T("--hysteresis has no effect without --churn"))
	}
	return warnings
}

func (s finding) explain(row int) answer.Evidence {
	rule := capacity.Rules[row]
	e := answer.Evidence{Lines: []string{rule.String() + ". " + ruleHelp[rule].String()}}
	for _, plot := range capacityplot.Plots {
		if plot.Ready(s.Study) {
			e.Pictures = append(e.Pictures, answer.Picture{Name: plot.Label.String(), Picture: plot.Of(s.Study)})
		}
	}
	ladder := ladderTable(s.Study)
	ladder.Name = i18n.T("Airtime") // a picture has the ladder's name
	if s.Cell.Coordinator == nil {
		e.Tables = []answer.Table{ladder}
		return e
	}
	e.Tables = []answer.Table{membersSection(s.Study).Table, ladder}
	e.Overlay = capacityplot.Overlay(s.Study, s.zones)
	e.Extent = model.Positions(append(answer.Each(s.Cell.Nodes, func(m capacity.Member) *model.Node { return m.Node }), s.Cell.Coordinator))
	return e
}
