package model

import "meshplan/model/i18n"

// DeviceSettings is every figure of a device.
var DeviceSettings = Settings[Device]{
	{i18n.Msg("Device"), []*Setting[Device]{
		required(about{"name", i18n.Msg("Name"), "", ""}, Text(100), func(d *Device) *string { return &d.Name }),
		required(about{"chip", i18n.Msg("Radio chip"), "", i18n.Msg("Such as SX1262. An SX127x rounds airtime up.")},
			Text(40), func(d *Device) *string { return &d.Chip }),
		optional(about{"max_tx_power_dbm", i18n.Msg("Greatest power"), dBm, i18n.Msg("At the antenna socket.")},
			Number(-20, 50), func(d *Device) *Opt[float64] { return &d.MaxTxPowerDBm }, nil),
		optional(about{"gain_dbi", i18n.Msg("Stock antenna"), dBi, ""},
			Number(-30, 40), func(d *Device) *Opt[float64] { return &d.GainDBi }, nil),
	}},
	{i18n.Msg("Power supply"), powerSettings(func(d *Device) *Power { return &d.Power }, func(*Scene, *Device) Power { return Power{} })},
	{i18n.Msg("Identity"), []*Setting[Device]{
		required(about{"id", i18n.Msg("Identifier"), "", ""}, Text(100), func(d *Device) *string { return &d.ID }),
		required(about{"hardware", i18n.Msg("Hardware model"), "", i18n.Msg("The firmware's name for the board, by which imports find it.")},
			Text(100), func(d *Device) *string { return &d.Hardware }),
		required(about{"hardware_number", i18n.Msg("Hardware number"), "", ""},
			Integer(0, 255), func(d *Device) *int { return &d.HardwareNumber }),
	}},
}

// powerSettings makes the settings that devices and nodes share.
func powerSettings[T any](power func(*T) *Power, base func(*Scene, *T) Power) []*Setting[T] {
	figure := func(a about, most float64, field func(*Power) *Opt[float64]) *Setting[T] {
		return optional(a, Number(0, most), func(t *T) *Opt[float64] { return field(power(t)) },
			func(s *Scene, t *T) Opt[float64] { return *field(new(base(s, t))) })
	}
	milliamps := i18n.Msg("mA")
	return []*Setting[T]{
		figure(about{"listen_ma", i18n.Msg("Listening current"), milliamps, i18n.Msg("The average draw while not sending.")},
			5000, func(p *Power) *Opt[float64] { return &p.ListenMA }),
		figure(about{"send_ma", i18n.Msg("Sending current"), milliamps, i18n.Msg("The whole draw while sending.")},
			10_000, func(p *Power) *Opt[float64] { return &p.SendMA }),
		figure(about{"battery_mah", i18n.Msg("Battery"), i18n.Msg("mAh"), i18n.Msg("The capacity at 3.7 V.")},
			1e7, func(p *Power) *Opt[float64] { return &p.BatteryMAh }),
		figure(about{"panel_w", i18n.Msg("Solar panel"), i18n.Msg("W"), i18n.Msg("The rated power; 0 for no panel.")},
			10_000, func(p *Power) *Opt[float64] { return &p.PanelW }),
	}
}
