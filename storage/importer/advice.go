package importer

import (
	"meshplan/model"
	"meshplan/model/i18n"
)

// advise says what the user should know about the nodes that arrive.
func (m *merger) advise() {
	var off, unplaced, coarse, doubtful, guessedHeight, guessedSite, otherTuning, noPreset, flawed int
	var tuned []*model.Node
	tuning := m.Scene.Tuning()
	count := func(total *int, applies bool) {
		if applies {
			*total++
		}
	}
	for _, e := range m.Entries {
		count(&flawed, e.Node != nil && e.Why != nil && !e.Node.Doubtful())
		if n := e.Node; e.Outcome == Added {
			count(&noPreset, n.IsAssumed("preset"))
			if !n.IsAssumed("preset") {
				tuned = append(tuned, n)
			}
			count(&off, !n.Enabled)
			count(&unplaced, !n.Position.Set)
			count(&coarse, n.UncertaintyM() > 0)
			count(&doubtful, n.Doubtful())
			count(&guessedHeight, n.IsAssumed("height_m") && !n.HeightGuessed())
			count(&guessedSite, n.HeightGuessed())
			own := m.Scene.Resolve(n).Tuning
			count(&otherTuning, own.FrequencyMHz != tuning.FrequencyMHz || own.SF != tuning.SF || own.BandwidthKHz != tuning.BandwidthKHz)
		}
	}
	m.adviseOnLife()
	m.tally(i18n.Msg("Switched off until you switch them on: %d."), off)
	m.tally(i18n.Msg("Without a position, to be placed by hand: %d."), unplaced)
	m.tally(i18n.Msg("With a deliberately coarse position: %d."), coarse)
	m.tally(i18n.Msg("With a position that may be spoofed or estimated: %d."), doubtful)
	m.tally(i18n.Msg("With a value that was corrected or left out: %d."), flawed)
	m.tally(i18n.Msg("Tuned to another preset or frequency than the scene: %d. Only nodes tuned alike hear each other."), otherTuning)
	if presets := PresetsInUse(m.Scene, tuned); presets != "" {
		m.note(presets)
		m.tally(i18n.Msg("With no preset given: %d."), noPreset)
	}
	if guessedHeight > 0 {
		m.note(i18n.T("Without an antenna height (%s is assumed): %d.", i18n.Height(model.DefaultHeightM), guessedHeight))
	}
	m.tally(i18n.Msg("With a guessed height, on a mast for a router and at a window for any other: %d."), guessedSite)
	if m.OtherRegion.Set && m.OtherRegion.Value != m.Scene.Region {
		m.note(m.RegionWarning())
	}
}

// RegionWarning says why OtherRegion matters.
func (p *Preview) RegionWarning() string {
	return i18n.T("The source uses the region %v, but the scene's is %v. The region sets the frequency and the power limit.", p.OtherRegion.Value, p.Scene.Region)
}

// tally notes a count, unless it is zero.
func (m *merger) tally(sentence i18n.Msg, count int) {
	if count > 0 {
		m.note(sentence.Format(count))
	}
}
