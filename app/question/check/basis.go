package check

import (
	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/diagnose"
)

func (f *finding) unknownGround() {
	f.title = i18n.T("Links cannot be judged without good terrain: %s", answer.Names(f.Nodes))
	f.evidence = []string{linkwords.TerrainWarning(f.links().Terrain(), f.links().Scene.Model)}
	if resolution := linkwords.TableResolution(f.links()); resolution != "" {
		f.evidence = append(f.evidence, resolution)
	}
	f.advice = i18n.T("Download or add terrain for this area, or enter measured SNRs, and check again. Until then the delivery and the other findings are guesses.")
	f.actions = []answer.Action{selecting(f.Nodes...)}
}

func (f *finding) regionMismatch() {
	f.title = i18n.T("The region %v is not used where the nodes stand", f.links().Scene.Region)
	f.evidence = []string{i18n.T("The region sets the frequency, the power limit and the duty cycle. With the wrong one, radios miss their neighbours and may break the law.")}
	usual, known := model.RegionOfMost(f.Nodes)
	if !known {
		return
	}
	f.advice = i18n.T("The usual region there is %v.", usual)
	f.actions = []answer.Action{{
		Label: i18n.T("Change the scene's region to %v", usual), Done: i18n.T("Changed the scene's settings."), AskAgain: true,
		Change: func(scene *model.Scene) (*model.Scene, error) {
			return scene.Set(model.SceneSettings.Find("region"), usual.String())
		},
	}}
}

func (f *finding) outOfBand() {
	scene := f.links().Scene
	f.title = i18n.T("The frequency is outside the band of %v: %s", scene.Region, answer.Names(f.Nodes))
	f.evidence = examples(f.Nodes, func(n *model.Node) string {
		tuning := scene.Resolve(n).Tuning
		return i18n.T("%s is on %s MHz, %s kHz wide.", n.Label(), i18n.Number(tuning.FrequencyMHz, 3), i18n.Number(tuning.BandwidthKHz, 2))
	})
	f.advice = i18n.T("The band runs from %s to %s MHz. Clear the frequency that is set, or change the region.",
		i18n.Number(float64(scene.Region.StartHz)/1e6, 3), i18n.Number(float64(scene.Region.EndHz)/1e6, 3))
	f.actions = []answer.Action{selecting(f.Nodes...)}
}

func (f *finding) lapsedPin() {
	f.title = i18n.T("Pinned SNRs that no longer apply: %d", len(f.Pairs))
	f.evidence = examples(diagnose.LapsedPins(f.links().Scene), linkwords.Pin)
	f.advice = i18n.T("Measure these links again and pin them, or release the pins.")
	f.actions = []answer.Action{selecting(f.Pairs[0][:]...)}
}
