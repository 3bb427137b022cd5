package importer

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
	"meshplan/storage/safefile"
)

var (
	errOutside  = i18n.Errorf("outside the chosen area")
	errNowhere  = i18n.Errorf("no position, so not in the chosen area")
	errRepeated = i18n.Errorf("the same node number appears earlier")
)

// mergeNodes adds or updates a node for each record of a batch.
func (m *merger) mergeNodes(ctx context.Context, b *format.Batch) error {
	for _, s := range b.Skipped {
		m.Entries = append(m.Entries, Entry{Outcome: Skipped, Name: cleanText(s.Name), Why: s.Why})
	}
	if !m.TakesPoints(b) {
		m.WaypointsLeft += len(b.Records)
		return nil
	}
	if len(b.Records) == 0 || m.redirected(b) {
		return nil
	}
	if err := m.adoptDevices(b); err != nil {
		return err
	}
	// A file that is imported again may move its own nodes any distance. Another of the same name in this import may not.
	revised := b.Name
	if m.named[safefile.Stem(b.Name)] != nil {
		revised = ""
	}
	matches, namesakes := match(m.Scene.Nodes, b.Records, revised)
	m.tally(i18n.Msg("Added beside a node of the same name that stands far away: %d. To move that node instead, give its number in a column “id”."), namesakes)
	nodes := m.startingNodes(b, matches)
	// A favourite may be named before its own row.
	m.values.useScene(m.Scene.With(func(s *model.Scene) { s.Nodes = withNewcomers(s.Nodes, nodes, matches) }))
	m.Entries = slices.Grow(m.Entries, len(nodes))

	kept, seen := slices.Clone(m.Scene.Nodes), make(map[model.NodeID]bool, len(nodes))
	added, fileStem := make([]*model.Node, 0, len(nodes)), safefile.Stem(b.Name)
	for i, n := range nodes {
		entry, err := m.mergeRecord(b, &b.Records[i], n, matches[i] == noNode, seen[n.ID])
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		seen[n.ID], m.Entries = true, append(m.Entries, entry)
		switch {
		case entry.Node == nil:
			continue
		case matches[i] == noNode:
			added = append(added, entry.Node)
		default:
			kept[matches[i]] = entry.Node
		}
		m.named[fileStem] = append(m.named[fileStem], n.ID)
	}
	return m.replaceNodes(kept, added)
}

func (m *merger) replaceNodes(kept, added []*model.Node) (err error) {
	if len(added) > 0 || !slices.Equal(kept, m.Scene.Nodes) {
		m.Scene, err = m.Scene.With(func(s *model.Scene) { s.Nodes = kept }).Add(added...)
	}
	return err
}

// startingNodes returns for each record its node in the scene, or a blank one with a name and a number.
func (m *merger) startingNodes(b *format.Batch, matches []int) []*model.Node {
	var numbers *model.Numberer
	if slices.ContainsFunc(b.Records, func(r format.Record) bool { return r.ID == 0 }) {
		numbers = model.NewNumberer(m.Scene)
		for i := range b.Records {
			if id := b.Records[i].ID; id != 0 {
				numbers.Reserve(id)
			}
		}
	}
	nodes := make([]*model.Node, len(b.Records))
	for i := range b.Records {
		switch r, name := &b.Records[i], cleanText(b.Records[i].Name()); {
		case matches[i] != noNode:
			nodes[i] = m.Scene.Nodes[matches[i]]
		case r.ID != 0:
			nodes[i] = model.NewNode(r.ID, name)
		default:
			nodes[i] = model.NewNode(numbers.Next(name), name)
		}
	}
	return nodes
}

func withNewcomers(known, nodes []*model.Node, matches []int) []*model.Node {
	all := slices.Grow(slices.Clone(known), len(nodes))
	for i, n := range nodes {
		if matches[i] == noNode {
			all = append(all, n)
		}
	}
	return all
}

func (m *merger) mergeRecord(b *format.Batch, r *format.Record, n *model.Node, isNew, repeated bool) (Entry, error) {
	values, dropped, err := m.values.checkAll(r)
	if err != nil {
		return Entry{}, err
	}
	if repeated && r.Fail != nil {
		return Entry{}, r.Fail("id", errRepeated)
	}
	fix, spoofed := m.locate(b, r)
	if why := m.reasonToSkip(fix, n, repeated); why != nil {
		return Entry{Outcome: Skipped, Name: n.Label(), Why: why}, nil //nolint:nilerr // the reason belongs to the entry, and the import goes on
	}

	if r.OfRadio {
		values = withOutputPower(m.Scene, b, n, values)
	}

	var u update
	if isNew {
		n.Name, u = "", arrivalOf(m.Scene, n, b.Own) // the name was there only for others to find it by
	} else {
		u = updateOf(m.Scene, n)
	}
	if b.Own && !isNew && r.ID == 0 && farApart(n, fix) {
		dropped = cmp.Or(dropped, i18n.Errorf("it moves by %s", i18n.Distance(geo.DistanceM(n.Position.Value, fix.At.Value))))
	}
	if b.Own {
		u.obey(b.Name, fix, values, r.Assumed)
		u.restoreSource(r.MovedFrom)
	} else {
		u.follow(b.Format, fix, values, r.Hearsay)
		u.guess(r.Activity)
	}
	newer := newerFirmware(r)
	if !b.Own {
		u.leaveOff(newer != nil)
	}
	if newer != nil {
		u.set(format.Value{Key: "enabled", Text: "false"})
	} else if m.Enable {
		u.set(format.Value{Key: "enabled", Text: "true"})
	}
	entry := u.entry()
	entry.Why = cmp.Or(newer, spoofed, dropped, r.Flaw)
	return entry, nil
}

func (m *merger) reasonToSkip(fix format.Fix, n *model.Node, repeated bool) error {
	at := fix.At.Else(n.Position)
	switch {
	case repeated:
		return errRepeated
	case m.Within.Set && !at.Set:
		return errNowhere
	case m.Within.Set && !geo.Contains(m.Within.Value, at.Value):
		return errOutside
	}
	return nil
}

// The settings that matter most and that a new node is assumed to have until somebody says. In the
// user's own plan the documented defaults are a choice, except for the height.
var (
	guessedInPlans = []string{"height_m"}
	guessedInFeeds = []string{"height_m", "gain_dbi", "tx_power_dbm", "placement", "role", "device", "preset"}
)

func guessed(own bool) []string {
	if own {
		return guessedInPlans
	}
	return guessedInFeeds
}
