package report

import (
	"slices"

	"meshplan/app/linkwords"
	"meshplan/app/placewords"
	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh/firmware"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/storage/elevation"
	"meshplan/storage/paper"
)

func (w *writer) assumptions() {
	w.chapterWithRoom(i18n.T("Assumptions and credits"), 60)
	w.Y -= 3
	w.Section(i18n.T("Scene settings"))
	w.Halved(paper.Facts(sceneFacts(w.table.Scene)))
	w.Section(i18n.T("What the figures rest on"))
	w.Bullets(w.premises()...)
	w.Section(i18n.T("Credits"))
	w.Bullets(elevation.Notices(w.table.Credits())...)
	w.Bullets(i18n.T("Maps and place names: %s", placewords.Credits(w.options.Ground.Vector)))
	w.Bullets(i18n.T("Coasts and borders: %s", terrain.OutlineCredit))
}

func sceneFacts(scene *model.Scene) [][2]string {
	keys := []string{"region", "hop_limit", "environment", "model"}
	if propagation.TraitsOf(scene.Model).PowerLaw {
		keys = append(keys, "exponent", "reference_loss_db")
	}
	keys = append(keys, "loss_offset_db", "noise_floor_dbm", "snr_cap_db", "background_load_pct", "ideal_channel", "capture_db")
	var lines [][2]string
	for _, key := range append(keys, "seed") {
		lines = append(lines, settingFact(scene, model.SceneSettings.Find(key), scene))
	}
	tuning := scene.Tuning()
	return slices.Insert(lines, 1, [2]string{label("preset"), modem(tuning, ": ")}, [2]string{label("frequency_mhz"), frequency(tuning)},
		[2]string{label("channels"), channels(tuning.Effective(scene.Radio.Channels))})
}

func (w *writer) premises() []string {
	pathLoss := i18n.T("Path loss follows ITU-R P.1812 over the ground's heights, with trees and buildings from land cover, or else as is typical of the environment. No single building or tree is an obstacle.")
	if propagation.TraitsOf(w.table.Scene.Model).PowerLaw {
		pathLoss = i18n.T("Path loss is log-distance with one knife edge. This classic model is too cautious on clear paths and too hopeful on blocked ones.")
	}
	all := append(linkwords.Caveats(w.table), pathLoss,
		i18n.T("The margin is the SNR above the lowest that decodes. The chance that a link works at all allows for the model's error: it is 50 %% at 0 dB, and %s at %d dB, from where a link is solid.",
			i18n.Chance(link.ChanceOf(link.SolidDB)), link.SolidDB),
		i18n.T("A group is the nodes that can get messages to each other through nodes that relay, whatever their hop limits."),
		i18n.T("The noise floor is a planning value. A noisy roof can be much worse, so listen before you mount."))
	if resolution := linkwords.TableResolution(w.table); resolution != "" {
		all = append(all, resolution)
	}
	if w.simulation != nil {
		all = append(all, i18n.T("Messages follow the rules of Meshtastic firmware %s, in a mesh whose nodes already know each other.", firmware.Version))
	}
	if guess.Drawn(w.table.Scene) {
		all = append(all, i18n.T("Simulations guess the unknown heights and positions afresh in each run, and put nodes without a position near the others. Their intervals include that."))
	}
	holding := slices.DeleteFunc(w.table.Scene.PinStates(), func(p model.PinState) bool { return p.Lapse != model.PinHolds })
	if pins := len(holding); pins > 0 {
		all = append(all, i18n.T("Link directions that are pinned to a measured SNR: %d.", pins))
	}
	return append(all, w.unanswered...)
}
