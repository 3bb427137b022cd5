package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"meshplan/assets"
	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// GenericDevice is the ID of the device that allows any legal power.
const GenericDevice = "generic"

// Device is a model of radio. An absent figure is unknown.
type Device struct {
	ID             string
	Name           string
	Hardware       string // the firmware's HardwareModel name
	HardwareNumber int
	Chip           string
	MaxTxPowerDBm  Opt[float64] // at the antenna socket
	GainDBi        Opt[float64] // of the stock antenna
	Power          Power
	Drive          Drive // known for the catalogue only
}

// Power is what a node draws and what feeds it. An absent figure is unknown.
type Power struct {
	ListenMA, SendMA, BatteryMAh, PanelW Opt[float64]
}

// Label is the device's name for people.
func (d Device) Label() string {
	if d.ID == GenericDevice {
		return i18n.T("Generic device")
	}
	return d.Name
}

// Figures labels a device in a list with what is known of its power, its antenna and its currents.
func (d *Device) Figures() string {
	var known []string
	add := func(value Opt[float64], label i18n.Msg) {
		if value.Set {
			known = append(known, label.Format(i18n.Number(value.Value, 1)))
		}
	}
	add(d.MaxTxPowerDBm, i18n.Msg("%s dBm"))
	add(d.GainDBi, i18n.Msg("%s dBi"))
	add(d.Power.ListenMA, i18n.Msg("RX %s mA"))
	add(d.Power.SendMA, i18n.Msg("TX %s mA"))
	return strings.Join(known, " · ")
}

// Catalogue returns the built-in devices, the generic one first.
var Catalogue = sync.OnceValue(func() []Device {
	var file struct {
		Device []map[string]string
		Drive  map[string]Drive // by the device's ID
	}
	if _, err := toml.Decode(assets.Devices, &file); err != nil {
		panic(err) // built in, and under test
	}
	devices := make([]Device, len(file.Device))
	for i, values := range file.Device {
		for key, text := range values {
			if err := DeviceSettings.Find(key).Set(nil, &devices[i], text); err != nil {
				panic(err)
			}
		}
		devices[i].Drive = file.Drive[devices[i].ID]
	}
	return devices
})

// AllDevices returns the catalogue followed by the scene's own devices.
func (s *Scene) AllDevices() []Device { return slices.Concat(Catalogue(), s.Devices) }

// Device returns the device with this ID, or the generic one.
func (s *Scene) Device(id string) Device {
	for _, devices := range [][]Device{Catalogue(), s.Devices} {
		for i := range devices {
			if devices[i].ID == id {
				return devices[i]
			}
		}
	}
	return Catalogue()[0]
}

// FindDevice returns the device with this ID, name or HardwareModel name, in any spelling.
func (s *Scene) FindDevice(name string) (Device, error) {
	if d := s.Device(name); d.ID == name {
		return d, nil
	}
	folded := enum.Fold(name)
	for _, d := range s.AllDevices() {
		if folded != "" && (folded == enum.Fold(d.ID) || folded == enum.Fold(d.Label()) || folded == enum.Fold(d.Hardware)) {
			return d, nil
		}
	}
	return Device{}, i18n.Errorf("no device is called %q", name)
}

// PutDevice returns the scene with one of the user's own devices added, or replaced by its ID.
func (s *Scene) PutDevice(d Device) (*Scene, error) {
	if d.ID == "" {
		d.ID = enum.Fold(d.Name)
	}
	if d.ID == "" || d.Name == "" {
		return nil, i18n.Errorf("a device needs a name")
	}
	sameID := func(other Device) bool { return other.ID == d.ID }
	if known, err := NewScene().FindDevice(d.ID); err == nil {
		return nil, i18n.Errorf("the catalogue already has %s; choose another name", known.Label())
	}
	return s.With(func(s *Scene) { s.Devices = append(slices.DeleteFunc(slices.Clone(s.Devices), sameID), d) }), nil
}

// RemoveDevice returns the scene without one of the user's own devices, which no node may be using.
func (s *Scene) RemoveDevice(id string) (*Scene, error) {
	index := slices.IndexFunc(s.Devices, func(d Device) bool { return d.ID == id })
	if index < 0 {
		return nil, i18n.Errorf("only your own devices can be removed")
	}
	for _, n := range s.Nodes {
		if n.Device == id {
			return nil, i18n.Errorf("the node %s uses this device", n.Label())
		}
	}
	return s.With(func(s *Scene) { s.Devices = slices.Delete(slices.Clone(s.Devices), index, index+1) }), nil
}
