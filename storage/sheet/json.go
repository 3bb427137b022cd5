package sheet

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"meshplan/model/i18n"
)

// OpensAsJSON tells JSON from a table whose title starts with a bracket.
func OpensAsJSON(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[") {
		return strings.HasPrefix(text, "{")
	}
	return strings.IndexAny(strings.TrimSpace(text[1:]), "[]{") == 0
}

// ParseJSON checks a text that is one value. Objects that follow one another, as in JSON Lines, become a list.
func ParseJSON(text string) (gjson.Result, error) {
	var objects []string
	for rest := text; strings.HasPrefix(strings.TrimSpace(rest), "{"); {
		end, err := endOfJSON(rest)
		if err != nil {
			return gjson.Result{}, err
		}
		objects, rest = append(objects, rest[:end]), rest[end:]
		if len(objects) > 1 && strings.TrimSpace(rest) == "" {
			return checkJSON("[" + strings.Join(objects, ",") + "]")
		}
	}
	if objects == nil {
		if _, err := endOfJSON(text); err != nil {
			return gjson.Result{}, err
		}
	}
	return checkJSON(text)
}

// OpeningJSON checks the value that opens a text, whatever follows it.
func OpeningJSON(text string) (gjson.Result, error) {
	end, err := endOfJSON(text)
	if err != nil {
		return gjson.Result{}, err
	}
	return checkJSON(text[:end])
}

func checkJSON(text string) (gjson.Result, error) {
	if gjson.Valid(text) {
		return gjson.Parse(text), nil
	}
	// The standard parser is slower, but it knows where the fault is.
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(struct{})))
	if !ok || int(syntax.Offset) >= len(text) && strings.Contains(syntax.Error(), "unexpected end") {
		return gjson.Result{}, i18n.Errorf("the JSON ends early; the file may be cut short")
	}
	return gjson.Result{}, i18n.Errorf("the JSON is damaged at line %s", strconv.Itoa(1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n")))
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
			depth++
			if depth > MaxNesting {
				return 0, ErrTooDeep
			}
		case '}', ']':
			depth--
			if depth <= 0 {
				return i + 1, nil
			}
		}
	}
	return len(text), nil
}

// FindList returns the list of records in a reply, under whatever keys it is wrapped: the array, or the
// object of objects, whose first record has the most keys that are wanted. With no list, it is the reply itself.
func FindList(root gjson.Result, wanted func(key string) bool) gjson.Result {
	const deepest, mostMembers = 4, 100
	best, most := root, 0
	var search func(value gjson.Result, depth int)
	search = func(value gjson.Result, depth int) {
		if count := wantedKeys(value, wanted); count > most {
			best, most = value, count
		}
		if !value.IsObject() || depth == deepest {
			return
		}
		seen := 0
		for key, member := range value.ForEach {
			seen++
			if seen > mostMembers {
				return
			}
			if strings.IndexAny(key.Str, "!0123456789") != 0 { // a member keyed by a number is a record, not a wrapper
				search(member, depth+1)
			}
		}
	}
	search(root, 0)
	return best
}

// wantedKeys weighs the wanted keys of the first record of a list. It is zero for anything but a list.
func wantedKeys(list gjson.Result, wanted func(key string) bool) int {
	const recordsToTry = 3
	const ownKeyWeight = 100 // a wrapper has the same keys as its list, only deeper
	own, nested, records := 0, 0, 0
	for _, record := range list.ForEach {
		if !record.IsObject() {
			return 0
		}
		if records == 0 {
			eachLeaf(record, "", func(path string, _ gjson.Result) {
				switch {
				case !strings.Contains(path, ".") && wanted(path):
					own++
				case nested < ownKeyWeight-1 && wanted(path):
					nested++
				}
			})
		}
		records++
		if records == recordsToTry {
			break
		}
	}
	return own*ownKeyWeight + nested
}

// eachLeaf visits the values of an object, and of the objects in it, under paths such as position.latitude.
func eachLeaf(object gjson.Result, prefix string, visit func(path string, value gjson.Result)) {
	const deepest = 3
	for key, value := range object.ForEach {
		if value.IsObject() && strings.Count(prefix, ".") < deepest {
			eachLeaf(value, prefix+key.Str+".", visit)
		} else {
			visit(prefix+key.Str, value)
		}
	}
}

// FromJSON returns the sheet of a list. Objects give a column for each key, and where the list is itself an
// object, its keys are the column "key". Arrays are rows as they stand. It stops after mostRows.
func FromJSON(list gjson.Result, mostRows int) (*Sheet, error) {
	const maxKeys = 1000
	s := &Sheet{Kind: JSON, rows: []Row{{}}}
	var headings []string
	var cells budget
	places := map[string]int{}
	for key, record := range list.ForEach {
		if len(s.rows) > mostRows {
			break
		}
		row := Row{Line: len(s.rows), Cells: make([]string, len(headings))}
		put := func(path string, value gjson.Result) {
			if _, known := places[path]; !known && len(headings) < maxKeys {
				places[path], headings = len(headings), append(headings, path)
				row.Cells = append(row.Cells, "")
			}
			if place, known := places[path]; known {
				row.Cells[place] = JSONText(value)
			}
		}
		switch {
		case record.IsArray():
			row.Cells = nil
			for _, value := range record.ForEach {
				row.Cells = append(row.Cells, JSONText(value))
			}
		case record.IsObject():
			if list.IsObject() {
				put("key", key)
			}
			eachLeaf(record, "", put)
		}
		s.rows = append(s.rows, row)
		if err := cells.spend(len(row.Cells) + rowCost); err != nil {
			return nil, err
		}
	}
	s.rows[0].Cells = headings
	if headings == nil {
		s.rows = s.rows[1:]
	}
	return s, nil
}

// JSONText writes a value as a cell. A list, such as of favourites, is written with semicolons.
func JSONText(value gjson.Result) string {
	if !value.IsArray() {
		return strings.TrimSpace(value.String())
	}
	var items []string
	for _, item := range value.ForEach {
		items = append(items, item.String())
	}
	return strings.Join(items, "; ")
}
