package importer

import (
	"slices"

	"meshplan/model"
	"meshplan/storage/importer/format"
)

// shareTunings sees to it that the nodes which a radio has heard on air are tuned as it is. An empty scene
// takes the tuning itself. In any other, those nodes do, unless they would inherit it anyway.
func (m *merger) shareTunings(batches []*format.Batch) []*format.Batch {
	batches = slices.Clone(batches)
	open := len(m.Scene.Nodes) == 0
	for i, b := range batches {
		switch radio, _ := radioRecord(b); {
		case len(b.Tuning) == 0 || m.redirected(b):
		case newerFirmware(&radio) != nil: // which no scene can be tuned to, so those nodes stay off with it
			batches[i] = m.withTuning(b, false)
		default:
			tuned := tunedTo(m.Scene, b.Tuning)
			if open {
				m.Scene = tuned
			}
			batches[i] = m.withTuning(b, tuned == m.Scene)
		}
		open = open && len(b.Records) == 0
	}
	return batches
}

// tunedTo returns the scene itself if it is tuned so already. It passes over what a scene refuses, which the
// radio's own node reports.
func tunedTo(scene *model.Scene, tuning []format.Value) *model.Scene {
	tuned := scene
	for _, v := range tuning {
		if v == (format.Value{Key: "frequency_slot", Text: "0"}) {
			v.Text = "" // the same, for a scene, which inherits from nothing
		}
		if next, err := tuned.Set(model.SceneSettings.Find(v.Key), v.Text); err == nil {
			tuned = next
		}
	}
	if tuned.Tuning() == scene.Tuning() && tuned.Radio.Channels[0] == scene.Radio.Channels[0] {
		return scene
	}
	return tuned
}

// withTuning returns a copy of a batch whose nodes on air have its tuning. Where they inherit it, only those do
// that an earlier import has tuned otherwise.
func (m *merger) withTuning(b *format.Batch, inherited bool) *format.Batch {
	retuned := map[model.NodeID]bool{}
	for _, n := range m.Scene.Nodes {
		if n.Real() && n.Source.Values["channels"] != "" {
			retuned[n.ID] = true
		}
	}
	next := *b
	next.Records = slices.Clone(b.Records)
	for i := range next.Records {
		if r := &next.Records[i]; r.OnAir && (!inherited || retuned[r.ID]) {
			r.Values, r.Region = slices.Concat(r.Values, b.Tuning), b.UnplannedRegion()
		}
	}
	return &next
}
