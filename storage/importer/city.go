package importer

import (
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/importer/format"
)

// updated returns what is known of a node's activity after a further report. An older list adds nothing.
func updated(known, said model.Activity) model.Activity {
	if said.LastHeard.Before(known.LastHeard) {
		known, said = said, known
	}
	said.ChannelUsePct, said.AirtimePct = said.ChannelUsePct.Else(known.ChannelUsePct), said.AirtimePct.Else(known.AirtimePct)
	return said
}

// modemKeys are the settings of a custom modem, which overrule a preset.
var modemKeys = []string{"spreading_factor", "bandwidth_khz", "coding_rate"}

// leavingCustomModem adds the empty values that end a feed's custom modem, once it gives a preset instead.
func leavingCustomModem(values []format.Value, before map[string]string) []format.Value {
	says := func(key string) bool {
		return slices.ContainsFunc(values, func(v format.Value) bool { return v.Key == key })
	}
	if before[modemKeys[0]] == "" || !says("preset") || says(modemKeys[0]) {
		return values
	}
	for _, key := range modemKeys {
		values = append(slices.Clip(values), format.Value{Key: key})
	}
	return values
}

// wake switches on the sources' nodes that were heard lately, if the user has asked for that.
func (m *merger) wake() {
	m.Heard = model.IDs(model.HeardLately(m.Nodes()))
	if !m.Active {
		return
	}
	m.Scene = m.Scene.Woken(m.Scene.Pick(m.Heard...))
	if len(m.Heard) == 0 {
		m.note(i18n.T("The source does not say when its nodes were heard, so none was switched on for that."))
	}
}

// refreshEntries gives the entries their nodes as the scene has them, after changes to all of it.
func (m *merger) refreshEntries() {
	if !m.Active {
		return
	}
	now := make(map[model.NodeID]*model.Node, len(m.Scene.Nodes))
	for _, n := range m.Scene.Nodes {
		now[n.ID] = n
	}
	for i := range m.Entries {
		e := &m.Entries[i]
		if e.Node == nil || now[e.Node.ID] == nil {
			continue
		}
		if n := now[e.Node.ID]; n.Enabled != e.Node.Enabled && e.Outcome != Added {
			e.Outcome, e.Changed = Updated, append(e.Changed, "enabled")
		}
		e.Node = now[e.Node.ID]
	}
}

// adviseOnLife tells the live nodes from the dead.
func (m *merger) adviseOnLife() {
	if len(m.Heard) == 0 {
		return
	}
	nodes := m.Nodes()
	newest, deadButOn := model.NewestHeard(nodes), 0
	for _, n := range nodes {
		if n.Enabled && n.Silence(newest).Value > model.Lately {
			deadButOn++
		}
	}
	m.note(i18n.T("Heard in the day up to %s UTC: %d of %d.", newest.UTC().Format("2006-01-02 15:04"), len(m.Heard), len(nodes)))
	m.tally(i18n.Msg("Switched on, though silent for longer than that: %d."), deadButOn)
}

// Asleep returns the nodes that were heard lately and are switched off.
func (p *Preview) Asleep() []*model.Node {
	return slices.DeleteFunc(p.Scene.Pick(p.Heard...), func(n *model.Node) bool { return n.Enabled || n.LeftOff() })
}

// guess follows up what a feed has said of a node with what is assumed from that.
func (u *update) guess(said model.Activity) {
	n := u.node
	n.Source.Activity = updated(n.Source.Activity, said)
	if n.Source.Values[modemKeys[0]] != "" && n.IsAssumed("preset") {
		n.Source.Values["preset"], n.Radio.Preset = "", model.Opt[lora.Preset]{} // a custom modem says that there is none
		n.Assumed = slices.DeleteFunc(n.Assumed, func(key string) bool { return key == "preset" })
	}
	heightM, placement := n.HeightM, n.Placement
	u.scene.Guess(n)
	if n.HeightM != heightM {
		u.noteChange("height_m")
	}
	if n.Placement != placement {
		u.noteChange("placement")
	}
}
