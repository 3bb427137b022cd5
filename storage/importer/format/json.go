package format

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

func readJSON(text string, choices Choices) (*Batch, error) {
	if !sheet.OpensAsJSON(text) {
		return nil, errOtherFormat
	}
	root, err := sheet.ParseJSON(text)
	if err != nil {
		return nil, err
	}
	top := members(root)
	switch kind := top["type"].Str; {
	case kind == "FeatureCollection" || kind == "Feature" || top["coordinates"].IsArray():
		return readGeoJSON(root)
	case top["zones"].IsArray() && !top["nodes"].Exists():
		return readSpoofZones(top["zones"]), nil
	case top["transmitter"].IsObject():
		b := &Batch{Format: "Site Planner", Own: true}
		return b, b.addPlannerSite(func(key string) string { return top["transmitter"].Get(key).String() })
	}
	list := findList(root, top)
	if len(choices.Columns) == 0 && isFeed(list) {
		return readFeed(root, list, top)
	}
	s, err := sheet.FromJSON(list, math.MaxInt)
	if err != nil {
		return nil, err
	}
	t, err := openTable(s, choices)
	if err != nil {
		return nil, errNoList
	}
	b, err := t.read(nil)
	if err == nil && list.IsArray() { // rows have no numbers to join pages by, so a part only says that it is one
		paging := pagingOf(root, int(list.Get("#").Int()))
		b.Paging = Paging{Listed: paging.Listed, Total: paging.Total, More: paging.More}
	}
	return b, err
}

var errNoList = i18n.Errorf("it is JSON, but holds no list of nodes or of measurements")

// findList returns the list that a reply is about: bare, keyed by number, wrapped, or of a single node.
func findList(root gjson.Result, top map[string]gjson.Result) gjson.Result {
	if nodes := top["nodes"]; nodes.IsArray() || nodes.IsObject() {
		return nodes
	}
	if top["node"].IsObject() {
		return gjson.Parse("[" + top["node"].Raw + "]")
	}
	var known fields
	list := sheet.FindList(root, func(key string) bool { return known.of(key).Key != "" })
	for key, value := range top {
		if c := known.of(key); c.Key == LatKey && c.Fit > sheet.Loose && number(value).Set && list.Raw == root.Raw {
			return gjson.Parse("[" + root.Raw + "]")
		}
	}
	return list
}

// isFeed tells what a server or a radio says of its nodes from a table that somebody keeps as JSON. A feed
// gives node numbers that can be read one by one, and knows nothing of masts and antennas.
func isFeed(list gjson.Result) bool {
	const entriesToJudge = 100
	s, err := sheet.FromJSON(list, entriesToJudge)
	if err != nil {
		return true
	}
	t, err := openTable(s, Choices{})
	if err != nil || t.Known() < 2 && !list.Get("0").IsObject() || list.Get("0.neighbor_id").Exists() {
		return true
	}
	if t.Has(planKeys...) || t.looksLikeLog() {
		return false
	}
	for i, c := range t.columns {
		cells := t.cells(i)
		if c.Key != "id" || len(cells) == 0 || slices.ContainsFunc(cells, isBareHex) {
			continue
		}
		if isRowID(sheet.Fold(c.Heading)) && most(cells, isMarkedHex) || c.Heading == "num" ||
			!isRowID(sheet.Fold(c.Heading)) && areNodeNumbers(c, cells) {
			return true
		}
	}
	return false
}

// isRowID reports whether a field's name is what databases call their own keys.
func isRowID(folded string) bool { return folded == "id" || folded == "code" || folded == "uid" }

// members returns the first members of an object, which are enough to recognise it.
func members(object gjson.Result) map[string]gjson.Result {
	const enough = 100
	found := map[string]gjson.Result{}
	if object.IsObject() {
		for key, value := range object.ForEach {
			found[key.Str] = value
			if sheet.Fold(key.Str) == "mynodenum" {
				found["myNodeNum"] = value
			}
			if len(found) >= enough {
				break
			}
		}
	}
	return found
}

// number reads a number, which some feeds put in quotes.
func number(value gjson.Result) model.Opt[float64] {
	if value.Type != gjson.Number && value.Type != gjson.String {
		return model.Opt[float64]{}
	}
	parsed, ok := decimal(strings.Trim(value.Raw, `"`))
	if !ok {
		return model.Opt[float64]{}
	}
	return model.Some(parsed)
}

// nodeID reads a node number in any spelling. It is zero if there is none.
func nodeID(value gjson.Result) model.NodeID {
	id, _ := model.ParseNodeID(value.String())
	return id
}

// moment reads Unix seconds or milliseconds, or an ISO time with T or a space, in UTC unless it gives a zone.
func moment(value gjson.Result) time.Time {
	const endOfUnixSeconds = 1 << 32
	if seconds := number(value).Value; seconds > 0 && seconds < endOfUnixSeconds {
		return time.Unix(int64(seconds), 0).UTC()
	} else if seconds > 0 && seconds < 1000*endOfUnixSeconds {
		return time.UnixMilli(int64(seconds)).UTC()
	}
	return isoTime(value.Str)
}

func isoTime(text string) time.Time {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "", "Z0700", "Z07"} {
		if t, err := time.Parse("2006-01-02T15:04:05"+zone, text); err == nil {
			return t.UTC()
		}
	}
	return time.Time{}
}
