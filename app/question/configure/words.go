package configure

import (
	"slices"
	"strconv"
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/country"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/plan/diagnose"
	"meshplan/model/radiosetup"
)

func label(key string) string {
	switch key {
	case "region":
		return model.SceneSettings.Find(key).Label.String()
	case "frequency_offset":
		return i18n.T("Frequency offset")
	case "tx_enabled":
		return i18n.T("Transmitting")
	case "ignore_incoming":
		return i18n.T("Ignored nodes")
	}
	return model.NodeSettings.Find(key).Label.String()
}

func dBm(powerDBm float64) string { return i18n.T("%s dBm", i18n.Number(powerDBm, 1)) }

func megahertz(frequencyMHz float64) string { return i18n.T("%s MHz", i18n.Number(frequencyMHz, 4)) }

// PowerToType is the radio's power setting, with the output where that is another number.
func PowerToType(setting model.PowerSetting) string {
	if float64(setting.Number) == setting.OutputDBm {
		return dBm(setting.OutputDBm)
	}
	return i18n.T("%s, which gives %s", strconv.Itoa(setting.Number), dBm(setting.OutputDBm))
}

func interval(seconds int) string {
	if seconds == 0 {
		return i18n.T("never")
	}
	return i18n.T("%s s", strconv.Itoa(seconds))
}

func channel(c lora.Channel) string {
	switch {
	case c.Key.Private():
		return i18n.T("%s (private key)", c.Name)
	case c.Key == lora.Key{}:
		return i18n.T("%s (not encrypted)", c.Name)
	}
	return i18n.T("%s (public key)", c.Name)
}

// settingsTable lists the settings as they would be typed.
func settingsTable(s *radiosetup.Setup) answer.Table {
	t := answer.Table{Name: i18n.T("Radio settings")}
	add := func(title, value string) {
		if value != "" {
			t.Add(answer.Words(title), answer.Words(value))
		}
	}
	add(label("name"), s.Name)
	add(label("short_name"), s.ShortName)
	add(label("device"), s.Device.Label())
	add(label("role"), s.Node.Role.String())
	add(label("region"), s.Region.Name)
	add(label("preset"), s.Tuning.Name())
	add(label("coding_rate"), "4/"+strconv.Itoa(s.Tuning.CR))
	if s.OverrideMHz == 0 {
		add(label("frequency_slot"), strconv.Itoa(s.Tuning.Slot))
	}
	add(label("frequency_mhz"), megahertz(s.Tuning.FrequencyMHz))
	add(i18n.T("Power to type"), PowerToType(s.PowerSetting))
	add(label("hop_limit"), strconv.Itoa(s.HopLimit))
	add(label("channels"), channel(s.Channels[0]))
	for _, c := range s.Channels[1:] {
		add("", channel(c))
	}
	add(label("rebroadcast_mode"), s.Rebroadcast.String())
	if s.Node.OverrideDutyCycle {
		add(label("override_duty_cycle"), i18n.T("yes"))
	}
	add(label("nodeinfo_interval_s"), interval(s.NodeInfoS))
	add(label("position_interval_s"), interval(s.PositionS))
	add(label("telemetry_interval_s"), interval(s.TelemetryS))
	if s.Fixed.Set {
		add(i18n.T("Fixed position"), geo.Format(s.Fixed.Value))
	}
	return t
}

// stepsByHand is what neither a link nor a file can set.
func stepsByHand(scene *model.Scene, s *radiosetup.Setup) (steps []string) {
	if s.Node.Licensed {
		steps = append(steps, i18n.T("Switch on Licensed operator in the app, with your call sign as the name."))
	}
	if len(s.Node.Favourites) > 0 {
		steps = append(steps, i18n.T("Once the radio has heard them, mark as favourites: %s.", NodeNames(scene, s.Node.Favourites)))
	}
	return steps
}

// NodeNames lists nodes by their names, or by their numbers if the scene lacks them.
func NodeNames(scene *model.Scene, ids []model.NodeID) string {
	return strings.Join(answer.Each(ids, func(id model.NodeID) string {
		if n := scene.Node(id); n != nil {
			return n.Label()
		}
		return id.String()
	}), ", ")
}

func warnings(scene *model.Scene, s *radiosetup.Setup) []string {
	n := s.Node
	sentences := slices.Concat(AmplifierWarnings(s), limitWarnings(scene, s))
	if n.Position.Set && country.Foreign(s.Region, n.Position.Value) {
		sentences = append(sentences, i18n.T("The region %v is not one that is used where this node stands.", s.Region))
	}
	if len(n.Name) > radiosetup.MaxNameBytes || len(n.ShortName) > radiosetup.MaxShortNameBytes {
		sentences = append(sentences, i18n.T("A name was cut to fit: a radio holds %d bytes, or %d of the short name, and a Cyrillic letter takes two.",
			radiosetup.MaxNameBytes, radiosetup.MaxShortNameBytes))
	}
	if n.Position.Set && !s.Fixed.Set && !radiosetup.Moves(n) {
		sentences = append(sentences, i18n.T("The position is not fixed, because it is only roughly known. Move the node to where it stands."))
	}
	guessed := slices.DeleteFunc([]string{"device", "role", "preset"}, func(key string) bool { return !n.IsAssumed(key) })
	if len(guessed) > 0 {
		sentences = append(sentences, i18n.T("An import only guessed these: %s.", strings.Join(answer.Each(guessed, label), ", ")))
	}
	return sentences
}

// AmplifierWarnings says what to know before typing the power.
func AmplifierWarnings(s *radiosetup.Setup) (sentences []string) {
	switch {
	case s.SetsDrive():
		sentences = append(sentences, i18n.T("On this radio the power setting drives an amplifier: type %d, and never 0, which means full power.",
			s.PowerSetting.Number))
	case s.Device.Amplified() && !slices.Contains(model.Catalogue(), s.Device):
		sentences = append(sentences, i18n.T("The power to type assumes that the firmware allows for this device's amplifier. Ask its maker."))
	}
	if s.PowerSetting.Number < 0 {
		sentences = append(sentences, i18n.T("If the app refuses a power below zero, use the YAML file."))
	}
	return sentences
}

func limitWarnings(scene *model.Scene, s *radiosetup.Setup) (sentences []string) {
	limitDBm, licensed := s.Region.PowerLimitDBm, s.Node.Licensed
	if !licensed && s.TxPowerDBm > limitDBm {
		sentences = append(sentences, i18n.T("The plan has %s, above the region's limit of %s. The radio is set lower, so its links will be weaker than shown.",
			dBm(s.TxPowerDBm), dBm(limitDBm)))
	}
	asSet := s.Station
	asSet.TxPowerDBm = s.PowerSetting.OutputDBm
	if excessDB := diagnose.ExcessDB(scene, &asSet); excessDB > 0 && !licensed {
		sentences = append(sentences, i18n.T("With its antenna's gain this node radiates %s dB more than the region's limit. The check-up offers a lower power.",
			i18n.Number(excessDB, 1)))
	}
	return sentences
}
