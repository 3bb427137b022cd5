package importer

import (
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

// maxOwnDevices bounds the devices that one file may describe.
const maxOwnDevices = 200

// adoptDevices gives the scene the devices that a file describes. One that the scene already has keeps
// its figures, since nodes outside the file may rest on them.
func (m *merger) adoptDevices(b *format.Batch) (err error) {
	seen := map[string]bool{}
	for i := range b.Records {
		described := b.Records[i].OwnDevice
		if described == nil || seen[described.ID] {
			continue
		}
		seen[described.ID] = true
		if len(seen) > maxOwnDevices {
			return i18n.Errorf("it describes more devices than the limit of %d", maxOwnDevices)
		}
		d := *described
		d.ID, d.Name, d.Chip, d.Hardware = cleanText(d.ID), cleanText(d.Name), cleanText(d.Chip), cleanText(d.Hardware)
		switch known := m.Scene.Device(d.ID); {
		case known.ID != d.ID:
			if m.Scene, err = m.Scene.PutDevice(d); err != nil {
				return err
			}
			m.note(i18n.T("The device “%s” is added to the scene.", d.Name))
		case known != d:
			m.note(i18n.T("The file gives other figures for the device “%s”; the scene's own are kept.", known.Label()))
		}
	}
	return nil
}

// restoreSource gives a node that was exported after a move its original position back.
func (u *update) restoreSource(original model.Opt[orb.Point]) {
	if original.Set && u.node.Source != nil && !u.node.Real() {
		source := *u.node.Source
		source.Position = original
		u.node.Source = &source
	}
}

// restorePins pins the links that a file gives, where both of their nodes are in the scene.
func (m *merger) restorePins(_ context.Context, b *format.Batch) error {
	if !slices.ContainsFunc(b.Records, func(r format.Record) bool { return len(r.Pins) > 0 }) {
		return nil
	}
	present, holding := map[model.NodeID]bool{}, map[model.Pin]bool{}
	for _, n := range m.Scene.Nodes {
		present[n.ID] = true
	}
	for _, pin := range m.Scene.PinStates() {
		holding[model.Pin{From: pin.From, To: pin.To, SNRDB: pin.NowDB}] = pin.Lapse == model.PinHolds
	}
	var pins []model.Pin
	places := map[[2]model.NodeID]int{}
	for i := range b.Records {
		for _, pin := range b.Records[i].Pins {
			pin.From = b.Records[i].ID
			ends := [2]model.NodeID{pin.From, pin.To}
			if place, given := places[ends]; given {
				pins[place] = pin
			} else if present[pin.From] && present[pin.To] && pin.From != pin.To && !holding[pin] {
				places[ends], pins = len(pins), append(pins, pin)
			}
		}
	}
	if len(pins) > 0 {
		m.Scene = m.Scene.WithPins(pins...)
		m.note(i18n.T("Links are pinned to the measured SNRs that the file gives."))
	}
	return nil
}
