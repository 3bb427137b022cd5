package format

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// maxConfigBytes bounds the formats that describe one node or one antenna, or a few hundred nodes.
const maxConfigBytes = 4 << 20

var (
	exportedConfigKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*["']?(channel_?[uU]rl|owner_?[sS]hort|module_?[cC]onfig|config|owner)["']?\s*:`)
	})
	meshtasticatorKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`is(Router|Repeater|ClientMute)["']?\s*:`) })
	// ownHeading is the comments in which a file from Meshplan says what its power setting is meant for.
	ownHeading    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^# (device|licensed): (\S+)\s*$`) })
	yamlErrorLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`line (\d+)`) })
)

// opening is as much of a text as its format is told by.
func opening(text string) string { return text[:min(len(text), 16<<10)] }

func isExportedConfig(text string) bool { return exportedConfigKey().MatchString(opening(text)) }

func readYAML(text string) (*Batch, error) {
	read := readMeshtasticator
	if isExportedConfig(text) {
		read = readExportedConfig
	} else if !meshtasticatorKey().MatchString(text[:min(len(text), maxConfigBytes)]) {
		return nil, errOtherFormat
	}
	root, err := parseYAML(strings.TrimPrefix(strings.TrimSpace(text), "Connected to radio"))
	if err != nil {
		return nil, err
	}
	b, err := read(root)
	if err == nil && len(b.Records) == 1 {
		for _, match := range ownHeading().FindAllStringSubmatch(opening(text), 2) {
			b.Records[0].set(match[1], match[2])
		}
	}
	return b, err
}

// tree is YAML, or the JSON that is also YAML, with keys in any case. An alias is followed only when
// asked for, so none can multiply the work.
type tree struct{ node *yaml.Node }

func parseYAML(text string) (tree, error) {
	if len(text) > maxConfigBytes {
		return tree{}, i18n.Errorf("it is larger than the limit of %d MB", maxConfigBytes>>20)
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		// The parser's own words could quote a key or a password.
		if err != nil && yamlErrorLine().MatchString(err.Error()) {
			return tree{}, i18n.Errorf("the YAML is damaged near line %s", yamlErrorLine().FindStringSubmatch(err.Error())[1])
		}
		return tree{}, i18n.Errorf("the YAML is damaged")
	}
	return tree{document.Content[0]}, nil
}

// entries yields the keys and values of a mapping.
func (t tree) entries(yield func(string, tree) bool) {
	if t.node == nil || t.node.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(t.node.Content, 2) {
		value := pair[1]
		if value.Alias != nil {
			value = value.Alias
		}
		if !yield(pair[0].Value, tree{value}) {
			return
		}
	}
}

// at finds a key in snake or camel case.
func (t tree) at(key string) tree {
	const maxKeys = 200 // of any mapping with named keys
	key, tried := enum.Fold(key), 0
	for name, value := range t.entries {
		if enum.Fold(name) == key {
			return value
		}
		tried++
		if tried > maxKeys {
			break
		}
	}
	return tree{}
}

func (t tree) exists() bool { return t.node != nil }

func (t tree) text(key string) string {
	if value := t.at(key).node; value != nil && value.Tag != "!!null" {
		return value.Value
	}
	return ""
}

func (t tree) number(key string) model.Opt[float64] {
	if value, ok := decimal(t.text(key)); ok {
		return model.Some(value)
	}
	return model.Opt[float64]{}
}

func (t tree) flag(key string) bool {
	on, _ := model.ParseSwitch(t.text(key))
	return on
}

// nodeIDs reads a list of node numbers.
func (t tree) nodeIDs() (ids []model.NodeID) {
	if t.node == nil {
		return nil
	}
	for _, item := range t.node.Content {
		if number, ok := decimal(item.Value); ok {
			ids = append(ids, model.NodeID(int64(number)))
		}
	}
	return ids
}

func treeModuleValues(modules tree) []Value {
	telemetry := modules.at("telemetry")
	if !telemetry.exists() {
		return nil
	}
	return []Value{telemetryValue(telemetry.flag("device_telemetry_enabled"), telemetry.number("device_update_interval").Value)}
}

// treeConfigValues reads the device and LoRa parts of a configuration, and leaves the secrets unread.
func (b *Batch) treeConfigValues(config tree) []Value {
	var r Record
	if device := config.at("device"); device.exists() {
		// Defaults are left out of the file.
		r.Values = []Value{{"role", lora.Client.String()}, {"rebroadcast_mode", lora.RebroadcastAll.String()}}
		r.set("role", roleName(device.text("role")))
		r.set("rebroadcast_mode", rebroadcastName(device.text("rebroadcast_mode")))
		r.Values = append(r.Values, intervalValue("nodeinfo_interval_s", device.number("node_info_broadcast_secs").Value))
	}
	if position := config.at("position"); position.exists() {
		r.Values = append(r.Values, intervalValue("position_interval_s", position.number("position_broadcast_secs").Value))
	}
	if c := config.at("lora"); c.exists() {
		r.Values = append(r.Values, b.loraValues(loraConfig{
			usePreset: c.flag("use_preset"), preset: c.text("modem_preset"), region: c.text("region"),
			bandwidthCode: c.number("bandwidth").Value, sf: c.number("spread_factor").Value, cr: c.number("coding_rate").Value,
			hopLimit: c.number("hop_limit"), txPowerDBm: c.number("tx_power").Value, slot: c.number("channel_num").Value,
			frequencyMHz: c.number("override_frequency").Value, overrideDutyCycle: c.flag("override_duty_cycle"),
			offsetMHz: c.number("frequency_offset").Value, ignored: c.at("ignore_incoming").nodeIDs(),
			// An export leaves "off" out, but so does a file that was written by hand, which seldom has the rest.
			silent: !c.flag("tx_enabled") && (c.at("tx_enabled").exists() || c.at("region").exists() && c.at("tx_power").exists()),
		})...)
	}
	return r.Values
}

// readExportedConfig reads the output of meshtastic --export-config.
func readExportedConfig(root tree) (*Batch, error) {
	b := &Batch{Format: "meshtastic --export-config"}
	linked := b.linkValues(root.text("channel_url"))
	settings := slices.Concat(linked, b.treeConfigValues(root.at("config")), treeModuleValues(root.at("module_config")))
	location := root.at("location")
	fix := feedFix(location.number("lat"), location.number("lon"))
	return b.withOwner(root.text("owner"), root.text("owner_short"), fix, settings)
}

// readProfile reads a DeviceProfile, the binary form of an exported configuration.
func readProfile(data []byte) (*Batch, error) {
	const maxProfileBytes = 64 << 10
	// Every real profile holds small numbers, which are control characters that text does not have.
	if len(data) > maxProfileBytes || !bytes.ContainsAny(data, "\x01\x08\x12\x1a") {
		return nil, errOtherFormat
	}
	profile, _ := parseMessage(data)
	if !isChannelLink(profile.text(3)) && !profile.child(4).has(6) {
		return nil, errOtherFormat
	}
	b := &Batch{Format: i18n.T("Device profile")}
	linked := b.linkValues(profile.text(3))
	settings := slices.Concat(linked, b.configValues(profile.child(4)), moduleValues(profile.child(5)))
	return b.withOwner(profile.text(1), profile.text(2), profile.child(6).asFix(), settings)
}

// withOwner offers one radio's settings both as a node, if it has a name, and as a setup for others.
func (b *Batch) withOwner(name, shortName string, fix Fix, settings []Value) (*Batch, error) {
	settings = settle(settings)
	if len(settings) > 0 {
		b.Setups = []Setup{{Values: settings, OfRadio: true}}
	}
	if name != "" {
		r := Record{Fix: fix, Values: slices.Clone(settings), OfRadio: true, Region: b.UnplannedRegion()}
		r.set("name", name)
		r.set("short_name", shortName)
		b.add(r)
	}
	if len(b.Setups)+len(b.Records) == 0 {
		return nil, cmp.Or(b.Useless, i18n.Errorf("the configuration has no owner, channels or radio settings"))
	}
	return b, nil
}
