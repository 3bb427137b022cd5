package importer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/importer/format"
	"meshplan/storage/safefile"
)

// ErrNeedsNodes is in the error of Merge when a source, such as an antenna pattern, has nowhere to go.
var ErrNeedsNodes = i18n.Errorf("it holds settings for a node; select the nodes that should take them")

// redirected reports whether the user sent a batch's settings somewhere other than its own node.
func (m *merger) redirected(b *format.Batch) bool {
	return len(b.Setups) > 0 && (m.ToScene || len(m.ToNodes) > 0)
}

// applySetups gives settings to the chosen nodes, else to the nodes of a file with the same base
// name, as SPLAT! pairs them, else to the scene.
func (m *merger) applySetups(_ context.Context, b *format.Batch) error {
	if len(b.Setups) == 0 || len(b.Records) > 0 && !m.redirected(b) {
		return nil
	}
	targets := m.ToNodes
	if len(targets) == 0 && !m.ToScene {
		targets = m.named[safefile.Stem(b.Name)]
	}
	if len(targets) == 0 {
		return m.setUpScene(b)
	}
	return m.setUpNodes(b, targets)
}

func (m *merger) setUpNodes(b *format.Batch, targets []model.NodeID) error {
	listed := map[*model.Node]int{} // indexes of Entries
	for i, e := range m.Entries {
		listed[e.Node] = i
	}
	replaced := map[*model.Node]*model.Node{}
	for _, old := range m.Scene.Pick(targets...) {
		e, err := m.setUpNode(old, b)
		if err != nil {
			return err
		}
		replaced[old] = e.Node
		if i, known := listed[old]; known {
			m.Entries[i].follow(e)
		} else {
			m.Entries = append(m.Entries, e)
		}
	}
	nodes := slices.Clone(m.Scene.Nodes)
	for i, n := range nodes {
		nodes[i] = cmp.Or(replaced[n], n)
	}
	return m.replaceNodes(nodes, nil)
}

func (m *merger) setUpNode(old *model.Node, b *format.Batch) (Entry, error) {
	u := updateOf(m.Scene, old)
	for _, setup := range b.Setups {
		if setup.OfRadio {
			setup.Values = withOutputPower(m.Scene, b, u.node, setup.Values)
		}
		channels := u.node.Radio.Channels
		if len(channels) == 0 {
			channels = m.Scene.Radio.Channels
		}
		for _, v := range withChannels(setup, channels) {
			text, err := m.values.check(v)
			if err != nil {
				return Entry{}, &model.SettingError{Key: v.Key, Cause: err}
			}
			u.set(format.Value{Key: v.Key, Text: text})
		}
	}
	return u.entry(), nil
}

// follow adds a later change to the same node.
func (e *Entry) follow(later Entry) {
	e.Node, e.Outcome = later.Node, min(e.Outcome, later.Outcome)
	if e.Outcome != Added {
		e.Changed = append(e.Changed, later.Changed...)
	}
}

func (m *merger) setUpScene(b *format.Batch) error {
	var applied bool
	var nodeOnly []string
	for _, setup := range b.Setups {
		for _, v := range withChannels(setup, m.Scene.Radio.Channels) {
			setting := model.SceneSettings.Find(v.Key)
			if setting == nil {
				if v.Text != "" && !slices.Contains(nodeOnly, v.Key) {
					nodeOnly = append(nodeOnly, v.Key)
				}
				continue
			}
			if v == (format.Value{Key: "frequency_slot", Text: "0"}) {
				v.Text = "" // the same, for a scene, which inherits from nothing
			}
			next, err := m.Scene.Set(setting, v.Text)
			if err != nil {
				return err
			}
			applied = true
			if setting.Get(next) != setting.Get(m.Scene) {
				m.Scene = next
			}
		}
	}
	if !applied {
		return ErrNeedsNodes
	}
	if len(nodeOnly) > 0 {
		m.note(i18n.T("Only a node can take these settings, so they were left out: %s.", labels(nodeOnly)))
	}
	m.adoptRegion(b)
	return nil
}

// withChannels returns a setup's values, with the channels that it adds joined to the present ones.
func withChannels(setup format.Setup, present []lora.Channel) []format.Value {
	if len(setup.AddChannels) == 0 {
		return setup.Values
	}
	channels := slices.Clone(present)
	for _, c := range setup.AddChannels {
		if !slices.Contains(channels, c) {
			channels = append(channels, c)
		}
	}
	return append(slices.Clip(setup.Values), format.Value{Key: "channels", Text: model.FormatChannels(channels)})
}

func (m *merger) adoptRegion(b *format.Batch) {
	if b.Region.Set && b.Region.Value != m.Scene.Region {
		m.Scene = m.Scene.With(func(s *model.Scene) { s.Region = b.Region.Value })
	}
}

// compareRegion never changes the region unasked, since that would retune every node in the scene.
func (m *merger) compareRegion(b *format.Batch) {
	if !b.Region.Set || b.Region.Value == m.Scene.Region {
		return
	}
	m.OtherRegion = b.Region
	if m.AdoptRegion {
		m.adoptRegion(b)
	}
}

// SceneChanges lists the scene's own settings that differ after an edit, with their new values.
func SceneChanges(before, after *model.Scene) (changes []string) {
	for _, s := range model.SceneSettings.All() {
		if text := s.Get(after); text != s.Get(before) {
			value := i18n.T("not set")
			if text != "" {
				value = s.Display(after, text) + " " + s.Unit.String()
			}
			changes = append(changes, strings.TrimSpace(s.Label.String()+": "+value))
		}
	}
	return changes
}

// fillOpenRegion gives a scene that has no region of its own yet that of the first source to name one.
func (m *merger) fillOpenRegion(batches []*format.Batch) {
	for _, b := range batches {
		if b.Region.Set && m.Scene.RegionOpen() {
			m.Scene = m.Scene.With(func(s *model.Scene) { s.Region, s.RegionChosen = b.Region.Value, true })
		}
	}
}
