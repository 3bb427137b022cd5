package workspace

import (
	"encoding/json"
	"slices"

	"meshplan/model"
)

// DeviceList is the user's own devices. It is saved under the keys of model.DeviceSettings.
type DeviceList []model.Device

// MarshalJSON writes the figures that are known.
func (list DeviceList) MarshalJSON() ([]byte, error) {
	records := make([]map[string]string, len(list))
	for i := range list {
		records[i] = map[string]string{}
		for _, setting := range model.DeviceSettings.All() {
			if text := setting.Get(&list[i]); text != "" {
				records[i][setting.Key] = text
			}
		}
	}
	return json.Marshal(records)
}

// UnmarshalJSON checks each figure as if it were typed.
func (list *DeviceList) UnmarshalJSON(text []byte) error {
	var records []map[string]string
	if err := json.Unmarshal(text, &records); err != nil {
		return err
	}
	*list = make(DeviceList, len(records))
	for i, record := range records {
		for _, setting := range model.DeviceSettings.All() {
			if value, given := record[setting.Key]; given {
				if err := setting.Set(nil, &(*list)[i], value); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// KeepDevice adds one of a scene's own devices to those that new scenes start with, or updates it.
func (p *Preferences) KeepDevice(d model.Device) {
	p.ForgetDevice(d.ID)
	p.Devices = append(p.Devices, d)
}

// ForgetDevice leaves a device out of new scenes.
func (p *Preferences) ForgetDevice(id string) {
	p.Devices = slices.DeleteFunc(slices.Clone(p.Devices), func(d model.Device) bool { return d.ID == id })
}

// WithDevices returns a new scene with the user's own devices added.
func (p Preferences) WithDevices(scene *model.Scene) *model.Scene {
	for _, d := range p.Devices {
		// A device that the catalogue has gained since is refused, and the catalogue's serves.
		if next, err := scene.PutDevice(d); err == nil {
			scene = next
		}
	}
	return scene
}
