package importer

import (
	"maps"
	"reflect"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/format"
)

// update is one node taking in what one source says of it.
type update struct {
	scene         *model.Scene
	old           *model.Node // nil if the node is new
	node          *model.Node // the update's own, to change in place
	changed, kept []string
}

// updateOf starts from a copy of a node of the scene.
func updateOf(scene *model.Scene, old *model.Node) update {
	return update{scene: scene, old: old, node: old.With(func(n *model.Node) { n.Assumed = slices.Clone(n.Assumed) })}
}

// arrivalOf fills in a blank node, which no scene holds yet.
func arrivalOf(scene *model.Scene, blank *model.Node, own bool) update {
	blank.Enabled, blank.Assumed = own, slices.Clone(guessed(own))
	return update{scene: scene, node: blank}
}

// untouched is a node that nobody has edited.
var untouched = model.NewNode(0, "")

// obey applies the user's own file. It leaves a feed's Source alone, so that what the file set counts
// as the user's edit when the feed is loaded again.
func (u *update) obey(sourceName string, fix format.Fix, values []format.Value, assumed []string) {
	u.setAll(values)
	for _, key := range assumed {
		if !u.node.IsAssumed(key) {
			u.node.Assumed = append(u.node.Assumed, key)
		}
	}
	if !fix.At.Set && u.node.Source != nil {
		return
	}
	if fix.At.Set {
		u.move(fix)
	}
	if !u.node.Real() {
		u.node.Source = &model.Source{Name: sourceName, Position: fix.At, UncertaintyM: fix.UncertaintyM, Doubtful: fix.Doubtful}
	}
}

// follow applies a feed: a value that the user has not touched since the last import follows it.
func (u *update) follow(sourceName string, fix format.Fix, values []format.Value, hearsay bool) {
	var before model.Source
	if u.node.Real() {
		before = *u.node.Source
	}
	after := before
	if !hearsay || after.Name == "" {
		after.Name = sourceName
	}
	after.Values = make(map[string]string, len(values)+1)
	maps.Copy(after.Values, before.Values)
	after.Values["id"] = u.node.ID.String() // never empty, which Node.Real relies on

	for _, v := range leavingCustomModem(values, before.Values) {
		get := format.Setting(v.Key).Get
		last, said := before.Values[v.Key]
		if !said {
			last = get(untouched)
		} else if hearsay {
			continue
		}
		after.Values[v.Key] = v.Text
		// The user may have confirmed a guess without changing it.
		confirmed := !said && u.node.Real() && slices.Contains(guessedInFeeds, v.Key) && !u.node.IsAssumed(v.Key)
		if now := get(u.node); now == last && !confirmed || now == v.Text || u.node.IsAssumed(v.Key) {
			u.set(v)
		} else {
			u.kept = append(u.kept, v.Key)
		}
	}
	if improves(fix, before, hearsay) {
		after.Position, after.UncertaintyM, after.Doubtful = fix.At, fix.UncertaintyM, fix.Doubtful
		if u.node.Position == before.Position || u.node.Position == fix.At {
			u.move(fix)
		} else {
			u.kept = append(u.kept, "position")
		}
	}
	u.node.Source = &after
}

// improves reports whether a fix should replace the last one imported. A doubtful fix does not replace
// a sound one, nor does a coarse cell replace a finer position inside it.
func improves(fix format.Fix, before model.Source, hearsay bool) bool {
	if !fix.At.Set || !before.Position.Set {
		return fix.At.Set
	}
	const halfDiagonal = 0.71
	inside := geo.DistanceM(fix.At.Value, before.Position.Value) <= halfDiagonal*fix.UncertaintyM
	coarser := inside && fix.UncertaintyM > before.UncertaintyM && fix.At != before.Position
	return !hearsay && !coarser && (before.Doubtful || !fix.Doubtful)
}

func (u *update) move(fix format.Fix) {
	if u.node.Position != fix.At {
		u.node.Position = fix.At
		u.noteChange("position")
	}
}

func (u *update) noteChange(key string) {
	if u.old != nil {
		u.changed = append(u.changed, key)
	}
}

// setAll writes checked values. A height overrules a floor, unless it is the height that the node had already.
func (u *update) setAll(values []format.Value) {
	heightWas := model.NodeSettings.Find("height_m").Get(u.node)
	floor := slices.IndexFunc(values, func(v format.Value) bool { return v.Key == "floor" })
	if floor >= 0 {
		u.set(values[floor])
	}
	for i, v := range values {
		stale := floor >= 0 && u.old != nil && v.Key == "height_m" && v.Text == heightWas
		if i != floor && !stale {
			u.set(v)
		}
	}
}

// set writes a checked value, which is then no longer a guess.
func (u *update) set(v format.Value) {
	setting := format.Setting(v.Key)
	if setting.Get(u.node) != v.Text {
		_ = setting.Set(u.scene, u.node, v.Text) // the checker took it
		u.noteChange(v.Key)
	}
	u.node.Assumed = slices.DeleteFunc(u.node.Assumed, func(key string) bool {
		return key == v.Key || key == "height_m" && v.Key == "floor"
	})
}

// entry ends the update. A node that did not change at all keeps its pointer, and with it every
// result calculated for it.
func (u *update) entry() Entry {
	if len(u.node.Assumed) == 0 {
		u.node.Assumed = nil // as a scene file gives it back
	}
	e := Entry{Outcome: Updated, Name: u.node.Label(), Node: u.node, Changed: u.changed, Kept: u.kept}
	switch {
	case u.old == nil:
		e.Outcome = Added
	case len(u.changed) == 0:
		e.Outcome = Unchanged
		if reflect.DeepEqual(u.old.Source, u.node.Source) && sameKeys(u.old.Assumed, u.node.Assumed) {
			e.Node = u.old
		}
	}
	return e
}

func sameKeys(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(key string) bool { return !slices.Contains(b, key) })
}
