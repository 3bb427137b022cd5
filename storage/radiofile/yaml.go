package radiofile

import (
	"fmt"
	"io"
	"math"
	"slices"

	"go.yaml.in/yaml/v3"

	"meshplan/model"
	"meshplan/model/radiosetup"
)

// neverS is the interval by which a radio is told to send none, since zero means its default.
const neverS = math.MaxInt32

// The file changes only what it names, so a LoRa setting is named even where it is zero. The frequency offset
// is not, since it belongs to the board.
type (
	configuration struct {
		Owner      quoted    `yaml:"owner,omitempty"`
		OwnerShort quoted    `yaml:"owner_short,omitempty"`
		ChannelURL string    `yaml:"channel_url"`
		Location   *location `yaml:"location,omitempty"`
		Config     struct {
			Device   deviceSection   `yaml:"device"`
			LoRa     loraSection     `yaml:"lora"`
			Position positionSection `yaml:"position"`
		} `yaml:"config"`
		Modules struct {
			Telemetry telemetrySection `yaml:"telemetry"`
		} `yaml:"module_config"`
	}
	location struct {
		Lat  decimal `yaml:"lat"`
		Lon  decimal `yaml:"lon"`
		AltM int     `yaml:"alt,omitempty"`
	}
	deviceSection struct {
		Role        string `yaml:"role"`
		Rebroadcast string `yaml:"rebroadcastMode"`
		NodeInfoS   int    `yaml:"nodeInfoBroadcastSecs"`
	}
	loraSection struct {
		Region            string  `yaml:"region"`
		UsePreset         bool    `yaml:"usePreset"`
		Preset            string  `yaml:"modemPreset,omitempty"`
		Bandwidth         int     `yaml:"bandwidth,omitempty"`
		SF                int     `yaml:"spreadFactor,omitempty"`
		CR                int     `yaml:"codingRate"`
		Slot              int     `yaml:"channelNum"`
		OverrideMHz       decimal `yaml:"overrideFrequency"`
		HopLimit          int     `yaml:"hopLimit"`
		TxEnabled         bool    `yaml:"txEnabled"`
		TxPower           int     `yaml:"txPower"`
		OverrideDutyCycle bool    `yaml:"overrideDutyCycle"`
		BoostedGain       bool    `yaml:"sx126xRxBoostedGain"`
	}
	positionSection struct {
		Fixed     *bool `yaml:"fixedPosition,omitempty"`
		IntervalS int   `yaml:"positionBroadcastSecs"`
	}
	telemetrySection struct {
		Enabled   bool `yaml:"deviceTelemetryEnabled"`
		IntervalS int  `yaml:"deviceUpdateInterval,omitempty"`
	}
)

// quoted stays text for the client, whose YAML 1.1 would read NO as false and 0123 as 83.
type quoted string

func (q quoted) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(q)}, nil
}

// decimal is written with a point and no exponent, since the client takes a whole number for 1e-7 degrees.
type decimal float64

func (d decimal) MarshalYAML() (any, error) {
	text := model.FormatNumber(model.Round(float64(d), 7))
	if float64(d) == math.Trunc(float64(d)) {
		text += ".0"
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text}, nil
}

// WriteYAML writes the file for meshtastic --configure. The altitude is the antenna's above sea level, if known.
func WriteYAML(w io.Writer, s *radiosetup.Setup, link string, altitudeM model.Opt[float64]) error {
	c := configuration{Owner: quoted(s.Name), OwnerShort: quoted(s.ShortName), ChannelURL: link}
	c.Config.Device = deviceSection{Role: s.Node.Role.String(), Rebroadcast: s.Rebroadcast.String(), NodeInfoS: orNever(s.NodeInfoS)}
	c.Config.LoRa = loraSectionOf(s)
	c.Config.Position.IntervalS = orNever(s.PositionS)
	if s.Fixed.Set || radiosetup.Moves(s.Node) {
		c.Config.Position.Fixed = new(s.Fixed.Set)
	}
	if at := s.Fixed.Value; s.Fixed.Set {
		c.Location = &location{Lat: decimal(at.Lat()), Lon: decimal(at.Lon()), AltM: int(math.Round(altitudeM.Value))}
	}
	c.Modules.Telemetry = telemetrySection{Enabled: s.TelemetryS > 0, IntervalS: s.TelemetryS}

	if _, err := io.WriteString(w, heading(s)); err != nil {
		return err
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	if err := encoder.Encode(c); err != nil {
		return err
	}
	return encoder.Close()
}

// heading names, in comments that an import reads, the two facts without which the power would be misread.
func heading(s *radiosetup.Setup) string {
	text := "# Written by Meshplan for: meshtastic --configure FILE\n"
	if slices.Contains(model.Catalogue()[1:], s.Device) {
		text += fmt.Sprintf("# device: %s\n", s.Device.ID)
	}
	if s.Node.Licensed {
		text += "# licensed: true\n"
	}
	return text
}

func loraSectionOf(s *radiosetup.Setup) loraSection {
	section := loraSection{
		Region: s.Region.Name, UsePreset: !s.Tuning.Custom, CR: s.Tuning.CR, Slot: s.Slot, OverrideMHz: decimal(s.OverrideMHz),
		HopLimit: s.HopLimit, TxEnabled: true, TxPower: s.PowerSetting.Number,
		OverrideDutyCycle: s.Node.OverrideDutyCycle, BoostedGain: true,
	}
	if s.Tuning.Custom {
		section.Bandwidth, section.SF = s.BandwidthCode, s.Tuning.SF
	} else {
		section.Preset = s.Tuning.Preset.String()
	}
	return section
}

func orNever(intervalS int) int {
	if intervalS == 0 {
		return neverS
	}
	return intervalS
}
