package importer

import (
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/importer/format"
)

// withOutputPower takes the settings that a radio gave for a node, in which the power is the number set on
// it, and returns them with the power that comes out of that board.
func withOutputPower(scene *model.Scene, b *format.Batch, n *model.Node, values []format.Value) []format.Value {
	device, licensed, index := n.Device, n.Licensed, -1
	for i, v := range values {
		switch v.Key {
		case "device":
			device = v.Text
		case "licensed":
			licensed = v.Text == "true"
		case "tx_power_dbm":
			index = i
		}
	}
	if index < 0 {
		return values
	}
	settingDBm, _ := model.ParseNumber(values[index].Text) // none is zero, as on the radio
	power := model.PowerFromSetting(settingDBm, b.Region.Or(scene.Region).PowerLimitDBm, scene.Device(device), licensed)
	values = slices.Clone(values)
	values[index].Text = format.Setting("tx_power_dbm").Get(&model.Node{TxPowerDBm: power})
	return values
}

// newerFirmware says why a record's node must be off, if it is tuned in a way that only newer firmware has.
// Left on, it would join a mesh that it cannot hear.
func newerFirmware(r *format.Record) error {
	newer := lora.NewerRegion(r.Region)
	for _, v := range r.Values {
		if v.Key == "preset" && newer == nil {
			newer = lora.NewerPreset(v.Text)
		}
	}
	if newer == nil {
		return nil
	}
	return i18n.Errorf("%v, so the node stays off", newer)
}

// leaveOff notes, after follow, whether the node is to be passed over when a mesh's live nodes are switched on.
func (u *update) leaveOff(off bool) {
	delete(u.node.Source.Values, "enabled")
	if off {
		u.node.Source.Values["enabled"] = "false"
	}
}

// radioRecord returns the radio's own record, or makes one of settings that name no owner.
func radioRecord(b *format.Batch) (r format.Record, found bool) {
	if i := slices.IndexFunc(b.Records, func(r format.Record) bool { return r.OfRadio }); i >= 0 {
		return b.Records[i], true
	}
	for _, setup := range b.Setups {
		if setup.OfRadio {
			r.Values, r.OfRadio = append(r.Values, setup.Values...), true
		}
	}
	return r, r.OfRadio
}
