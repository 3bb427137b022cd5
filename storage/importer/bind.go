package importer

import (
	"meshplan/model"
	"meshplan/model/i18n"
)

// bindTwins finds the radios of the sources that may be planned nodes, and binds those that the user confirms.
func (m *merger) bindTwins() (err error) {
	twins := m.Scene.Twins()
	if len(twins) == 0 {
		return nil
	}
	entryOf := map[model.NodeID]*Entry{}
	for i := range m.Entries {
		if e := &m.Entries[i]; e.Node != nil {
			entryOf[e.Node.ID] = e
		}
	}
	for _, twin := range twins {
		entry := entryOf[twin.Radio.ID]
		if entry == nil {
			continue
		}
		m.Twins = append(m.Twins, twin)
		if m.Bind == nil || !m.Bind(twin) {
			continue
		}
		if m.Scene, err = m.Scene.Bind(twin.Planned.ID, twin.Radio.ID); err != nil {
			return err
		}
		*entry = Entry{Outcome: Updated, Name: twin.Planned.Label(), Node: m.Scene.Node(twin.Radio.ID), Changed: []string{"id"}}
		m.note(i18n.T("%s is now the radio %v.", twin.Planned.Label(), twin.Radio.ID))
	}
	return nil
}
