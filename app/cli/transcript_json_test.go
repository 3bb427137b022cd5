package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	keptObjects = 2   // of a list of objects or lists
	keptScalars = 12  // of a list of numbers or strings
	lineWidth   = 100 // a value that is no longer than this stays on one line

	// Processors differ in the last digits of a float, so a record keeps only the first.
	figureDigits     = 5
	coordinateDigits = 7
	roundingNoise    = 1e-9
)

// jsonValue is decoded JSON with its keys in the order in which they were printed.
type jsonValue struct {
	key      string     // in the enclosing object
	scalar   string     // as it is to be written
	bracket  json.Delim // '{' or '[', unless the value is a scalar
	children []jsonValue
}

// readableJSON indents a line of JSON, rounds its numbers and cuts its long lists. Other lines stay as they are.
func readableJSON(line string) string {
	isJSON := strings.IndexAny(line, "{[") == 0 && json.Valid([]byte(line))
	if !isJSON {
		return line
	}
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.UseNumber()
	return decodeValue(decoder, "").format("") + "\n"
}

// decodeValue reads JSON that is known to be valid.
func decodeValue(decoder *json.Decoder, key string) jsonValue {
	value := jsonValue{key: key}
	token, _ := decoder.Token()
	switch token := token.(type) {
	case json.Delim:
		value.bracket = token
		for decoder.More() {
			childKey := ""
			if token == '{' {
				name, _ := decoder.Token()
				childKey = fmt.Sprint(name)
			}
			value.children = append(value.children, decodeValue(decoder, childKey))
		}
		_, _ = decoder.Token() // the closing bracket
	case json.Number:
		value.scalar = rounded(token, key)
	case string:
		value.scalar = strconv.QuoteToGraphic(token)
	case nil:
		value.scalar = "null"
	default:
		value.scalar = fmt.Sprint(token)
	}
	return value
}

func rounded(number json.Number, key string) string {
	if !strings.ContainsAny(number.String(), ".eE") {
		return number.String()
	}
	exact, _ := number.Float64()
	if math.Abs(exact) < roundingNoise {
		return "0"
	}
	digits := figureDigits
	if slices.Contains([]string{"lat", "lon", "north", "south", "east", "west"}, key) {
		digits = coordinateDigits
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 64)
	return strconv.FormatFloat(short, 'f', -1, 64)
}

func (v jsonValue) format(indent string) string {
	if v.bracket == 0 {
		return v.scalar
	}
	inner := indent + "  "
	opening, closing := "[", "]"
	var parts []string
	if v.bracket == '{' {
		opening, closing = "{", "}"
		for _, child := range v.children {
			parts = append(parts, strconv.Quote(child.key)+": "+child.format(inner))
		}
	} else {
		parts = v.formatItems(inner)
	}
	if line := strings.Join(parts, ", "); len(line) <= lineWidth && !strings.Contains(line, "\n") {
		return opening + line + closing
	}
	return opening + "\n" + inner + strings.Join(parts, ",\n"+inner) + "\n" + indent + closing
}

// formatItems keeps the first items of a list, and any later one that shows a key for the first time.
func (v jsonValue) formatItems(indent string) []string {
	var parts []string
	seen := map[string]bool{}
	for i, item := range v.children {
		kept := keptObjects
		if item.bracket == 0 {
			kept = keptScalars
		}
		known := len(seen)
		item.noteKeys("", seen)
		if i < kept || len(seen) > known {
			parts = append(parts, item.format(indent))
		}
	}
	if len(parts) < len(v.children) {
		parts = append(parts, fmt.Sprintf("… %d in all", len(v.children)))
	}
	return parts
}

func (v jsonValue) noteKeys(path string, seen map[string]bool) {
	path += "/" + v.key
	seen[path] = true
	for _, child := range v.children {
		child.noteKeys(path, seen)
	}
}

func TestACutListStillShowsEveryKey(t *testing.T) {
	got := readableJSON(`{"z":[{"a":1.23456789},{"a":2},{"a":3},{"b":[1e-15]}],"lat":36.1234567}`)
	want := `{"z": [{"a": 1.2346}, {"a": 2}, {"b": [0]}, … 4 in all], "lat": 36.12346}` + "\n"
	if got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
