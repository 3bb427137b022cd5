package radiosetup

import (
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

// Found is what a radio, or a file of its settings, says that it is set to.
type Found struct {
	Scene *model.Scene // holds nothing of the plan's but its devices
	Node  *model.Node
	Says  map[string]bool // the keys of the settings that the source tells
	// Unplanned is what it is set to that no plan can hold, by key.
	Unplanned map[string]string
}

// Difference is one setting on which a radio and the plan disagree. The texts are as the setting writes them.
type Difference struct {
	Key, Planned, Found string
}

// Comparison is how a radio stands to the plan.
type Comparison struct {
	Differences []Difference
	Same        []string // keys
	Untold      []string // keys of the settings on which the source is silent
}

// samePlaceM allows for a fixed position that was taken from a GPS receiver on the spot.
const samePlaceM = 30

// plainly is what a plan takes for granted, where it has no setting.
var plainly = []Difference{{Key: "frequency_offset", Planned: "0"}, {Key: "tx_enabled", Planned: "true"}, {Key: "ignore_incoming"}}

// Compare lists what differs in effect: a default and the same value spelled out are alike.
func Compare(scene *model.Scene, n *model.Node, found Found) Comparison {
	plan, radio := describe(scene, n), describe(found.Scene, found.Node)
	c := comparer{found: found}
	if plan.Name != "" {
		c.text("name", plan.Name, radio.Name)
	}
	if plan.ShortName != "" {
		c.text("short_name", plan.ShortName, radio.ShortName)
	}
	if n.Real() {
		c.text("id", n.ID.String(), found.Node.ID.String())
	}
	if plan.Device.Hardware != "" {
		c.add("device", plan.Device.ID, radio.Device.ID, plan.Device.Hardware == radio.Device.Hardware)
	}
	c.text("role", n.Role.String(), found.Node.Role.String())
	c.text("region", plan.Region.Name, radio.Region.Name)
	c.tunings(plan.Tuning, radio.Tuning)
	c.text("channels", plan.channelsInEffect(), radio.channelsInEffect())
	c.power(scene, &plan, radio.TxPowerDBm)
	c.whole("hop_limit", plan.HopLimit, radio.HopLimit)
	c.text("rebroadcast_mode", plan.Rebroadcast.String(), radio.Rebroadcast.String())
	c.whole("nodeinfo_interval_s", plan.NodeInfoS, radio.NodeInfoS)
	c.whole("position_interval_s", plan.PositionS, radio.PositionS)
	c.whole("telemetry_interval_s", plan.TelemetryS, radio.TelemetryS)
	if !n.Licensed { // for whom there is no limit either way
		c.text("override_duty_cycle", strconv.FormatBool(n.OverrideDutyCycle), strconv.FormatBool(found.Node.OverrideDutyCycle))
	}
	c.text("licensed", strconv.FormatBool(n.Licensed), strconv.FormatBool(found.Node.Licensed))
	if len(n.Favourites) > 0 { // a radio has favourites of its owner's too, which do no harm
		lacking := func(id model.NodeID) bool { return !slices.Contains(found.Node.Favourites, id) }
		c.setting("favourites", n, !slices.ContainsFunc(n.Favourites, lacking))
	}
	if at := found.Node.Position; plan.Fixed.Set {
		c.setting("position", n, at.Set && geo.DistanceM(at.Value, plan.Fixed.Value) <= samePlaceM+found.Node.UncertaintyM())
	}
	for _, d := range plainly {
		if text, odd := found.Unplanned[d.Key]; odd {
			c.add(d.Key, d.Planned, text, false)
		}
	}
	return c.Comparison
}

type comparer struct {
	Comparison
	found Found
}

func (c *comparer) add(key, planned, found string, same bool) {
	switch odd, isOdd := c.found.Unplanned[key]; {
	case isOdd:
		c.Differences = append(c.Differences, Difference{Key: key, Planned: planned, Found: odd})
	case !c.found.Says[key]:
		c.Untold = append(c.Untold, key)
	case same:
		c.Same = append(c.Same, key)
	default:
		c.Differences = append(c.Differences, Difference{Key: key, Planned: planned, Found: found})
	}
}

func (c *comparer) text(key, planned, found string) { c.add(key, planned, found, planned == found) }

func (c *comparer) whole(key string, planned, found int) {
	c.text(key, strconv.Itoa(planned), strconv.Itoa(found))
}

func (c *comparer) setting(key string, planned *model.Node, same bool) {
	get := model.NodeSettings.Find(key).Get
	c.add(key, get(planned), get(c.found.Node), same)
}

func (c *comparer) tunings(plan, radio lora.Tuning) {
	c.text("preset", plan.Name(), radio.Name())
	c.whole("coding_rate", plan.CR, radio.CR)
	if plan.Slot > 0 && radio.Slot > 0 {
		c.whole("frequency_slot", plan.Slot, radio.Slot)
	}
	format := func(t lora.Tuning) string { return model.FormatNumber(model.Round(t.FrequencyMHz, 6)) }
	radio.Modem = plan.Modem // so that only the frequency counts
	c.add("frequency_mhz", format(plan), format(radio), plan.Hears(radio))
}

// power takes as right the planned output, and whatever the number that the plan says to type is read as.
func (c *comparer) power(scene *model.Scene, plan *Setup, foundDBm float64) {
	plannedDBm, readDBm := plan.TxPowerDBm, plan.TxPowerDBm
	if setting, err := scene.PowerSetting(&plan.Station); err == nil {
		typed := plan.Node.With(func(n *model.Node) {
			n.TxPowerDBm = model.PowerFromSetting(float64(setting.Number), plan.Region.PowerLimitDBm, plan.Device, n.Licensed)
		})
		plannedDBm, readDBm = setting.OutputDBm, scene.Resolve(typed).TxPowerDBm
	}
	c.add("tx_power_dbm", model.FormatNumber(plannedDBm), model.FormatNumber(foundDBm), foundDBm == plannedDBm || foundDBm == readDBm)
}

// channelsInEffect writes the default name one way, whether it was left empty or typed.
func (s *Setup) channelsInEffect() string {
	channels := slices.Clone(s.Channels)
	for i := range channels {
		if channels[i].Name == s.Tuning.ChannelName("") {
			channels[i].Name = ""
		}
	}
	return model.FormatChannels(channels)
}
