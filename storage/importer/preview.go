package importer

import (
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/importer/format"
)

// Outcome is what an import does with one entry.
type Outcome uint8

// The outcomes.
const (
	Added Outcome = iota
	Updated
	Unchanged
	Skipped
)

// Outcomes lists every outcome.
var Outcomes = []Outcome{Added, Updated, Unchanged, Skipped}

func (o Outcome) String() string { return [...]string{"added", "updated", "unchanged", "skipped"}[o] }

// Label is the outcome for people.
func (o Outcome) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Added"), i18n.Msg("Updated"), i18n.Msg("Unchanged"), i18n.Msg("Skipped")}[o]
}

// Entry is one line of a preview.
type Entry struct {
	Outcome Outcome
	Name    string
	Node    *model.Node // as the import leaves it; nil if skipped
	Changed []string    // keys of the settings that an update changes
	Kept    []string    // keys of the user's own edits, which the source contradicts
	Why     error       // the reason for a skip, or what was wrong with a position or a value
}

// Detail says why the entry has its outcome, and what to know about the node.
func (e Entry) Detail() string {
	var parts []string
	if len(e.Changed) > 0 {
		parts = append(parts, i18n.T("changes %s", labels(e.Changed)))
	}
	if len(e.Kept) > 0 {
		parts = append(parts, i18n.T("keeps your %s", labels(e.Kept)))
	}
	if e.Why != nil {
		parts = append(parts, e.Why.Error())
	}
	switch {
	case e.Node == nil:
	case !e.Node.Position.Set:
		parts = append(parts, i18n.T("no position"))
	case e.Node.UncertaintyM() > 0:
		parts = append(parts, i18n.T("position known to %s", i18n.Distance(e.Node.UncertaintyM())))
	}
	return strings.Join(parts, "; ")
}

func labels(keys []string) string {
	var names []string
	for _, key := range keys {
		if name := strings.ToLower(format.Setting(key).Label.String()); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Preview is an import worked out but not yet accepted. To accept it is to keep its Scene.
type Preview struct {
	Scene         *model.Scene // the very scene given, if nothing changes
	Entries       []Entry
	Measurements  int      // new ones
	Areas         int      // new ones
	Routes        int      // new ones
	WaypointsLeft int      // points beside a route that were not made into nodes
	SceneChanges  []string // the scene's own settings, as sentences
	Notes         []string
	Heard         []model.NodeID         // those of the sources' nodes that were heard in their last day
	Twins         []model.Twin           // the sources' radios that may be planned nodes, bound or not
	OtherRegion   model.Opt[lora.Region] // the sources', where it is not the scene's
}

// Count is the number of entries with an outcome.
func (p *Preview) Count(outcome Outcome) (count int) {
	for _, e := range p.Entries {
		if e.Outcome == outcome {
			count++
		}
	}
	return count
}

// Nodes returns the nodes that the sources named, as the import leaves them.
func (p *Preview) Nodes() []*model.Node {
	var nodes []*model.Node
	for _, e := range p.Entries {
		if e.Node != nil {
			nodes = append(nodes, e.Node)
		}
	}
	return nodes
}

// Summary is the whole import in a line.
func (p *Preview) Summary() string {
	var counts, parts []string
	for _, outcome := range Outcomes {
		if count := p.Count(outcome); count > 0 {
			counts = append(counts, [...]i18n.Msg{
				i18n.Msg("%d added"), i18n.Msg("%d updated"), i18n.Msg("%d unchanged"), i18n.Msg("%d skipped"),
			}[outcome].Format(count))
		}
	}
	if len(counts) > 0 {
		parts = append(parts, i18n.T("Nodes: %s.", strings.Join(counts, ", ")))
	}
	if p.Measurements > 0 {
		parts = append(parts, i18n.T("New measurements: %d.", p.Measurements))
	}
	if p.Areas > 0 {
		parts = append(parts, i18n.T("New areas: %d.", p.Areas))
	}
	if p.Routes > 0 {
		parts = append(parts, i18n.T("New routes: %d.", p.Routes))
	}
	if len(p.SceneChanges) == 1 {
		parts = append(parts, i18n.T("The scene's settings change (%s).", p.SceneChanges[0]))
	} else if len(p.SceneChanges) > 1 {
		parts = append(parts, i18n.T("Scene settings changed: %d.", len(p.SceneChanges)))
	}
	if len(parts) == 0 {
		return i18n.T("Nothing new: the scene already has all of this.")
	}
	return strings.Join(parts, " ")
}
