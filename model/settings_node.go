package model

import (
	"github.com/paulmach/orb"

	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// MaxHeightM is the highest antenna above the ground, the limit of ITU-R P.1812.
const MaxHeightM = 3000

const maxNameRunes = 100

// NodeSettings is every setting of a node.
var NodeSettings = Settings[Node]{
	{i18n.Msg("Node"), []*Setting[Node]{
		required(about{"name", i18n.Msg("Name"), "", i18n.Msg("The long name.")},
			Text(maxNameRunes), func(n *Node) *string { return &n.Name }),
		required(about{"enabled", i18n.Msg("Switched on"), "", i18n.Msg("A node that is off takes no part in links or simulations.")},
			Switch, func(n *Node) *bool { return &n.Enabled }),
		required(about{"mine", i18n.Msg("My node"), "", i18n.Msg("Your own node stays the sender, and is always named on the map.")},
			Switch, func(n *Node) *bool { return &n.Mine }),
		required(about{"role", i18n.Msg("Role"), "", i18n.Msg("Decides whether and when the node relays.")},
			Named(lora.Roles, lora.ParseRole), func(n *Node) *lora.Role { return &n.Role }),
		optional(about{"position", i18n.Msg("Position"), "", i18n.Msg("Latitude and longitude, in decimal degrees or with minutes and seconds; or a place's name.")},
			Position, func(n *Node) *Opt[orb.Point] { return &n.Position }, nil),
		required(about{"height_m", i18n.Msg("Antenna height"), i18n.Msg("m"), i18n.Msg("Above the ground, not above sea level.")},
			Length(0, MaxHeightM), func(n *Node) *float64 { return &n.HeightM }),
		floorSetting(),
		required(about{"device", i18n.Msg("Device"), "", i18n.Msg("Gives the power limit, the stock antenna and the currents.")},
			DeviceName, func(n *Node) *string { return &n.Device }),
		optional(about{"tx_power_dbm", i18n.Msg("Transmit power"), dBm, i18n.Msg("At the antenna socket. The region and the device cap it; 0 asks for the most, as on the device.")},
			Number(-20, 50), func(n *Node) *Opt[float64] { return &n.TxPowerDBm },
			resolved(func(st Station) float64 { return st.TxPowerDBm })),
	}},
	{i18n.Msg("Antenna"), []*Setting[Node]{
		required(about{"antenna", i18n.Msg("Antenna"), "", i18n.Msg("Each kind starts from typical figures; replace them with your antenna's own.")},
			OneOf(AntennaKinds), func(n *Node) *AntennaKind { return &n.Antenna.Kind }),
		optional(about{"gain_dbi", i18n.Msg("Gain"), dBi, i18n.Msg("The peak gain. Where a device's own antenna is unknown, 2 dBi is assumed.")},
			Number(-30, 40), func(n *Node) *Opt[float64] { return &n.Antenna.GainDBi },
			resolved(func(st Station) float64 { return st.Beam.PeakDBi })),
		required(about{"azimuth_deg", i18n.Msg("Azimuth"), i18n.Msg("°"), i18n.Msg("Where the antenna points, clockwise from true north.")},
			Number(-360, 360), func(n *Node) *float64 { return &n.Antenna.AzimuthDeg }),
		optional(about{"beamwidth_deg", i18n.Msg("Beamwidth"), i18n.Msg("°"), i18n.Msg("The angle between the directions that are 3 dB down.")},
			Number(1, 360), func(n *Node) *Opt[float64] { return &n.Antenna.BeamwidthDeg },
			resolved(func(st Station) float64 { return st.Beam.BeamwidthDeg })),
		optional(about{"front_to_back_db", i18n.Msg("Front to back"), decibels, i18n.Msg("The most that the gain falls away from the beam.")},
			Number(0, 60), func(n *Node) *Opt[float64] { return &n.Antenna.FrontToBackDB },
			resolved(func(st Station) float64 { return st.Beam.FrontToBackDB })),
		emptiable(required(about{"antenna_pattern", i18n.Msg("Pattern"), "", i18n.Msg("For a custom antenna: the loss in dB at each of 360 degrees. Import an MSI or .az file to fill it.")},
			pattern, func(n *Node) **Pattern { return &n.Antenna.Pattern })),
		required(about{"cable_loss_db", i18n.Msg("Cable loss"), decibels, i18n.Msg("The cable and its connectors.")},
			Number(0, 60), func(n *Node) *float64 { return &n.CableLossDB }),
	}},
	{i18n.Msg("Site"), []*Setting[Node]{
		required(about{"placement", i18n.Msg("Placement"), "", i18n.Msg("What the antenna is inside.")},
			OneOf(Placements), func(n *Node) *Placement { return &n.Placement }),
		optional(about{"placement_loss_db", i18n.Msg("Placement loss"), decibels, i18n.Msg("A planning default unless you set it.")},
			Number(0, 100), func(n *Node) *Opt[float64] { return &n.PlacementLossDB },
			resolved(func(st Station) float64 { return st.PlacementLossDB })),
		optional(about{"facing_deg", i18n.Msg("Facing"), i18n.Msg("°"), i18n.Msg("Where the window or balcony looks: 0 is north, 90 east, 180 south. The building stands behind it.")},
			Number(-360, 360), func(n *Node) *Opt[float64] { return &n.FacingDeg }, nil),
		optional(about{"building_loss_db", i18n.Msg("Building's loss"), decibels, i18n.Msg("Taken from signals that come from behind the facing. A planning default unless you set it.")},
			Number(0, 100), func(n *Node) *Opt[float64] { return &n.BuildingLossDB },
			func(*Scene, *Node) Opt[float64] { return Some[float64](DefaultBuildingLossDB) }),
		optional(about{"surroundings", i18n.Msg("Surroundings"), "", i18n.Msg("Unless set: the scene's environment, refined by land cover, and more open on a summit.")},
			OneOf(Environments), func(n *Node) *Opt[Environment] { return &n.Surroundings }, nil),
		optional(noiseFloor, Number(-140, -50), func(n *Node) *Opt[float64] { return &n.NoiseFloorDBm },
			func(s *Scene, _ *Node) Opt[float64] { return Some(s.NoiseFloorDBm) }),
		optional(about{"sender_offset_db", i18n.Msg("Sender's offset"), decibels, i18n.Msg("A calibration: added to the loss of all that this node sends. Empty it to clear it.")},
			Number(-60, 60), func(n *Node) *Opt[float64] { return &n.SenderOffsetDB },
			func(*Scene, *Node) Opt[float64] { return Some(0.0) }),
	}},
	{i18n.Msg("Radio"), radioSettings(func(n *Node) *Radio { return &n.Radio }, func(s *Scene) Radio { return s.Radio })},
	{i18n.Msg("Relaying and traffic"), []*Setting[Node]{
		optional(about{"rebroadcast_mode", i18n.Msg("Rebroadcast mode"), "", i18n.Msg("Which packets the node relays.")},
			Named(lora.RebroadcastModes, lora.ParseRebroadcastMode), func(n *Node) *Opt[lora.RebroadcastMode] { return &n.Rebroadcast },
			resolved(func(st Station) lora.RebroadcastMode { return st.Rebroadcast })),
		emptiable(required(about{"favourites", i18n.Msg("Favourites"), "", i18n.Msg("Node names, separated by semicolons. Routers spend no hop on a favourite router.")},
			nodeList, func(n *Node) *[]NodeID { return &n.Favourites })),
		interval("nodeinfo_interval_s", i18n.Msg("NodeInfo every"), func(n *Node) *Opt[int] { return &n.NodeInfoIntervalS }),
		interval("position_interval_s", i18n.Msg("Position every"), func(n *Node) *Opt[int] { return &n.PositionIntervalS }),
		telemetryInterval(),
		required(about{"override_duty_cycle", i18n.Msg("Ignore duty cycle"), "", i18n.Msg("Sends past the region's limit on airtime.")},
			Switch, func(n *Node) *bool { return &n.OverrideDutyCycle }),
		required(about{"licensed", i18n.Msg("Licensed operator"), "", i18n.Msg("Lifts the limits on power and airtime, and turns encryption off.")},
			Switch, func(n *Node) *bool { return &n.Licensed }),
	}},
	{i18n.Msg("Power supply"), powerSettings(func(n *Node) *Power { return &n.Power },
		func(s *Scene, n *Node) Power { return s.Device(n.Device).Power })},
	{i18n.Msg("Identity"), []*Setting[Node]{
		required(about{"short_name", i18n.Msg("Short name"), "", i18n.Msg("Up to four characters on a device.")},
			Text(16), func(n *Node) *string { return &n.ShortName }),
		required(about{"id", i18n.Msg("Node number"), "", i18n.Msg("Its last byte names the node as a relay.")},
			Plain(TextKind, NodeID.String, ParseNodeID), func(n *Node) *NodeID { return &n.ID }),
	}},
	{i18n.Msg("Site record"), []*Setting[Node]{
		optional(about{"site_status", i18n.Msg("Site status"), "", i18n.Msg("How far the site has come. It changes no calculation: switch a refused site off.")},
			OneOf(SiteStatuses), func(n *Node) *Opt[SiteStatus] { return &n.Status }, nil),
		emptiable(required(about{"contact", i18n.Msg("Contact"), "", i18n.Msg("Whom to ask about the site. It stays out of exports and reports unless you ask for it.")},
			Text(500), func(n *Node) *string { return &n.Contact })),
		required(about{"notes", i18n.Msg("Notes"), "", i18n.Msg("Anything worth remembering about the site.")},
			Text(2000), func(n *Node) *string { return &n.Notes }),
	}},
}

// resolved takes an inherited value from the node's station.
func resolved[V any](get func(Station) V) func(*Scene, *Node) Opt[V] {
	return func(s *Scene, n *Node) Opt[V] { return Some(get(s.Resolve(n))) }
}

// emptiable marks a list that may be empty.
func emptiable(s *Setting[Node]) *Setting[Node] {
	s.Optional = true
	return s
}

func interval(key string, label i18n.Msg, field func(*Node) *Opt[int]) *Setting[Node] {
	help := i18n.Msg("Seconds between broadcasts; 0 sends none. Unless set, the role decides.")
	return optional(about{key, label, i18n.Msg("s"), help}, Integer(0, MaxIntervalS), field, nil)
}

func telemetryInterval() *Setting[Node] {
	s := interval("telemetry_interval_s", i18n.Msg("Telemetry every"), func(n *Node) *Opt[int] { return &n.TelemetryIntervalS })
	s.Inherited = func(_ *Scene, n *Node) string { return s.Get(&Node{TelemetryIntervalS: n.TelemetryS()}) }
	return s
}
