package format

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/i18n"
)

func readJSON(text string) (*Batch, error) {
	if !opensAsJSON(text) {
		return nil, errOtherFormat
	}
	root, err := parseJSON(text, true)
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
	return readFeed(root, top)
}

// opensAsJSON tells JSON from a table whose title starts with a bracket.
func opensAsJSON(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[") {
		return strings.HasPrefix(text, "{")
	}
	return strings.IndexAny(strings.TrimSpace(text[1:]), "[]{") == 0
}

// parseJSON checks the value that opens the text. If whole is set, nothing may follow it.
func parseJSON(text string, whole bool) (gjson.Result, error) {
	end, err := endOfJSON(text)
	if err != nil {
		return gjson.Result{}, err
	}
	if !whole {
		text = text[:end]
	}
	if gjson.Valid(text) {
		return gjson.Parse(text), nil
	}
	// The standard parser is slower, but it knows where the fault is.
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(struct{})))
	if !ok || int(syntax.Offset) >= len(text) {
		return gjson.Result{}, i18n.Errorf("the JSON ends early; the file may be cut short")
	}
	return gjson.Result{}, i18n.Errorf("the JSON is damaged at line %s", strconv.Itoa(1+strings.Count(text[:syntax.Offset], "\n")))
}

// endOfJSON finds where the first object or array closes, and refuses deep nesting before any parser recurses.
func endOfJSON(text string) (int, error) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			if depth++; depth > MaxNesting {
				return 0, errTooDeep
			}
		case '}', ']':
			if depth--; depth <= 0 {
				return i + 1, nil
			}
		}
	}
	return len(text), nil
}

// members returns the first members of an object, which are enough to recognise it.
func members(object gjson.Result) map[string]gjson.Result {
	const enough = 100
	found := map[string]gjson.Result{}
	if object.IsObject() {
		for key, value := range object.ForEach {
			if found[key.Str] = value; len(found) >= enough {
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
