package model

import (
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

var (
	decibels = i18n.Msg("dB")
	dBm      = i18n.Msg("dBm")
	dBi      = i18n.Msg("dBi")
)

// SceneSettings is every setting of a scene.
var SceneSettings = Settings[Scene]{
	{i18n.Msg("Scene"), []*Setting[Scene]{
		required(about{"name", i18n.Msg("Name"), "", i18n.Msg("The title of reports and exports.")},
			Text(200), func(s *Scene) *string { return &s.Name }),
		regionSetting(),
		required(about{"environment", i18n.Msg("Environment"), "", i18n.Msg("What stands on the ground. It moves results by up to 30 dB.")},
			OneOf(Environments), func(s *Scene) *Environment { return &s.Environment }),
	}},
	{i18n.Msg("Radio"), sceneRadioSettings()},
	{i18n.Msg("Guesses about a feed's nodes"), guessSettings},
	{i18n.Msg("Propagation"), []*Setting[Scene]{
		required(about{"model", i18n.Msg("Model"), "", i18n.Msg("Terrain is ITU-R P.1812 with clutter. Classic is log-distance with one knife edge, kept for comparison.")},
			OneOf(PropagationModels), func(s *Scene) *PropagationModel { return &s.Model }),
		optional(about{"exponent", i18n.Msg("Exponent"), "", i18n.Msg("The classic model's path loss exponent.")},
			Number(1, 8), func(s *Scene) *Opt[float64] { return &s.Exponent },
			func(_, s *Scene) Opt[float64] { return Some(s.Environment.Exponent()) }),
		optional(about{"reference_loss_db", i18n.Msg("Loss at 1 m"), decibels, i18n.Msg("The classic model's loss at 1 m. Free space unless set.")},
			Number(-50, 150), func(s *Scene) *Opt[float64] { return &s.ReferenceLossDB },
			func(_, s *Scene) Opt[float64] { return Some(FreeSpaceAtOneMetreDB(s.Tuning().FrequencyMHz)) }),
		required(about{"loss_offset_db", i18n.Msg("Calibration"), decibels, i18n.Msg("Added to every path loss, to match your measurements.")},
			Number(-60, 60), func(s *Scene) *float64 { return &s.LossOffsetDB }),
		required(noiseFloor, Number(-140, -50), func(s *Scene) *float64 { return &s.NoiseFloorDBm }),
	}},
	{i18n.Msg("Simulation"), []*Setting[Scene]{
		required(about{"background_load_pct", i18n.Msg("Background load"), i18n.Msg("%%"), i18n.Msg("The share of time that traffic from outside the scene keeps the channel busy.")},
			Number(0, 100), func(s *Scene) *float64 { return &s.BackgroundLoadPct }),
		required(about{"ideal_channel", i18n.Msg("Ideal channel"), "", i18n.Msg("Turns collisions off.")},
			Switch, func(s *Scene) *bool { return &s.IdealChannel }),
		required(about{"capture_db", i18n.Msg("Capture"), decibels, i18n.Msg("How far a frame must stand above the interference to survive: 6 is cautious, 1 hopeful.")},
			Number(0, 100), func(s *Scene) *float64 { return &s.CaptureDB }),
		required(about{"snr_cap_db", i18n.Msg("SNR ceiling"), decibels, i18n.Msg("Real radios report no SNR above about this, and relay delays depend on it.")},
			Number(0, HighestSNRDB), func(s *Scene) *float64 { return &s.SNRCapDB }),
		required(about{"seed", i18n.Msg("Random seed"), "", i18n.Msg("The same scene and seed give the same result.")},
			Integer[uint64](0, 1<<53-1), func(s *Scene) *uint64 { return &s.Seed }),
	}},
}

var guessSettings = []*Setting[Scene]{
	optional(about{"building_height_m", i18n.Msg("Building height"), i18n.Msg("m"),
		i18n.Msg("Guessed antennas stand at windows up to this height, or on roofs and masts above it. What blocks a path is set by the environment.")},
		Length(DefaultHeightM, 200), func(s *Scene) *Opt[float64] { return &s.Guessing.BuildingHeightM },
		func(_, s *Scene) Opt[float64] { return Some(s.Environment.TopM()) }),
	required(about{"roof_share_pct", i18n.Msg("Clients on roofs"), i18n.Msg("%%"),
		i18n.Msg("In studies, this share of the CLIENT nodes is on a roof, and three times as many of the CLIENT_BASE nodes.")},
		Number(0, 100), func(s *Scene) *float64 { return &s.Guessing.RoofSharePct }),
	required(about{"traffic_scale", i18n.Msg("Traffic scale"), "",
		i18n.Msg("Multiplies how often a feed's nodes send NodeInfo, position and telemetry, to match the channel use that they report.")},
		Number(LeastTrafficScale, MostTrafficScale), func(s *Scene) *float64 { return &s.Guessing.TrafficScale }),
	required(about{"redraw_guesses", i18n.Msg("Vary the guesses"), "",
		i18n.Msg("Each run of a study draws the unknown heights and positions afresh, and gives nodes without a position a stand-in.")},
		Switch, func(s *Scene) *bool { return &s.Guessing.Redraw }),
}

// sceneRadioSettings are the shared radio settings, except that an emptied one returns to the factory's.
func sceneRadioSettings() []*Setting[Scene] {
	settings := radioSettings(func(s *Scene) *Radio { return &s.Radio }, func(*Scene) Radio { return factoryRadio })
	for _, setting := range settings {
		set := setting.set
		setting.set = func(scene, target *Scene, text string) error {
			err := set(scene, target, text)
			target.Radio = target.Radio.over(factoryRadio)
			return err
		}
	}
	return settings
}

var noiseFloor = about{"noise_floor_dbm", i18n.Msg("Noise floor"), dBm, i18n.Msg("In 250 kHz; it is scaled to each receiver's bandwidth.")}

// regionSetting also notes that the region was chosen.
func regionSetting() *Setting[Scene] {
	setting := required(about{"region", i18n.Msg("Region"), "", i18n.Msg("Sets the band, the power limit and the duty cycle.")},
		Named(lora.Regions, lora.ParseRegion), func(s *Scene) *lora.Region { return &s.Region })
	set := setting.set
	setting.set = func(s, target *Scene, text string) error {
		target.RegionChosen = true
		return set(s, target, text)
	}
	return setting
}
