package traffic

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/sim/script"
	"meshplan/storage/sheet"
)

// Case is one line of a file of scenarios.
type Case struct {
	ID       json.RawMessage // as the file gives it, else the line's number
	Scenario *script.Scenario
}

// LoadCases reads and checks a file with a scenario on each line, bare or under the key "scenario".
// An error names the line.
func LoadCases(path string) ([]Case, error) {
	return load(path, func(data []byte) ([]Case, error) {
		text, err := sheet.Decode(data, "")
		if err != nil {
			return nil, err
		}
		return readCases(text)
	})
}

func readCases(text string) ([]Case, error) {
	var cases []Case
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		c, err := readCase(line)
		if err != nil {
			return nil, i18n.Errorf("line %s: %v", strconv.Itoa(number), err)
		}
		if c.ID == nil {
			c.ID = json.RawMessage(strconv.Itoa(number))
		}
		cases = append(cases, c)
	}
	if cases == nil {
		return nil, i18n.Errorf("there is no scenario in the file")
	}
	return cases, nil
}

func readCase(line string) (Case, error) {
	var fields struct {
		ID      json.RawMessage  `json:"id"`
		Wrapped *script.Scenario `json:"scenario"`
		script.Scenario
	}
	err := json.Unmarshal([]byte(line), &fields)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Case{}, i18n.Errorf("%s cannot have this value (%s)", wrong.Field, wrong.Value)
	}
	if err != nil {
		return Case{}, i18n.Errorf("each line must hold one whole scenario as a JSON object")
	}
	c := Case{fields.ID, cmp.Or(fields.Wrapped, &fields.Scenario)}
	return c, c.Scenario.Check()
}
