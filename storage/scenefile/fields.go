package scenefile

import (
	"math"
	"strconv"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// settingFields gives each setting a column under its own key, so that a value from a file meets
// the same checks as one that is typed. Positions are left to positionField.
func settingFields[T any](settings model.Settings[T]) (fields []field[T]) {
	for _, s := range settings.All() {
		if s.Kind == model.PositionKind {
			continue
		}
		fields = append(fields, field[T]{
			columns: []string{s.Key},
			write:   func(from *T, cells []cell) { cells[0] = settingCell(s, s.Get(from)) },
			read: func(scene *model.Scene, into *T, cells []cell) error {
				return s.Set(scene, into, cellText(cells[0]))
			},
		})
	}
	return fields
}

func settingCell[T any](s *model.Setting[T], text string) cell {
	if text == "" && s.Optional {
		return nil
	}
	switch s.Kind {
	case model.SwitchKind:
		return switchCell(text == "true")
	case model.NumberKind, model.LengthKind:
		if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) {
			return number
		}
	case model.IntegerKind:
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			return number
		}
	}
	return text
}

func switchCell(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

func cellText(c cell) string {
	switch value := c.(type) {
	case string:
		return value
	case float64:
		return model.FormatNumber(value)
	case int64:
		return strconv.FormatInt(value, 10)
	}
	return ""
}

// column makes a field of one column. An absent value is NULL, which parse never sees.
func column[T any, V int64 | float64 | string | []byte](name string, get func(*T) model.Opt[V], parse func(*T, V) error) field[T] {
	return field[T]{
		columns: []string{name},
		write: func(from *T, cells []cell) {
			if value := get(from); value.Set {
				cells[0] = value.Value
			}
		},
		read: func(_ *model.Scene, into *T, cells []cell) error {
			value, ok := cells[0].(V)
			if !ok {
				return i18n.Errorf("%s holds the wrong type of value", name)
			}
			if err := parse(into, value); err != nil {
				return &model.SettingError{Key: name, Cause: err}
			}
			return nil
		},
	}
}

// unlessEmpty makes empty text NULL.
func unlessEmpty(text string) model.Opt[string] {
	return model.Opt[string]{Value: text, Set: text != ""}
}

// plainField stores text or bytes as they are.
func plainField[T any, V string | []byte](name string, at func(*T) *V) field[T] {
	return column(name, func(t *T) model.Opt[V] { return model.Some(*at(t)) }, func(t *T, value V) error {
		*at(t) = value
		return nil
	})
}

func switchField[T any](name string, at func(*T) *bool) field[T] {
	return column(name, func(t *T) model.Opt[int64] { return model.Some(switchCell(*at(t))) }, func(t *T, on int64) error {
		*at(t) = on != 0
		return nil
	})
}

// checkLevel keeps out figures in dB that no radio reports, and that would overflow a sum.
func checkLevel(db float64) error { return model.CheckRange(db, -1000, 1000) }

func levelField[T any](name string, at func(*T) *float64) field[T] {
	return column(name, func(t *T) model.Opt[float64] { return model.Some(*at(t)) }, func(t *T, db float64) error {
		*at(t) = db
		return checkLevel(db)
	})
}

func percentField[T any](name string, at func(*T) *model.Opt[float64]) field[T] {
	return column(name, func(t *T) model.Opt[float64] { return *at(t) }, func(t *T, pct float64) error {
		*at(t) = model.Some(pct)
		return model.CheckRange(pct, 0, 100)
	})
}

// timeField stores a time as RFC 3339, and zero as NULL.
func timeField[T any](name string, at func(*T) *time.Time) field[T] {
	return column(name, func(t *T) model.Opt[string] {
		if at(t).IsZero() {
			return model.Opt[string]{}
		}
		return model.Some(at(t).Format(time.RFC3339Nano))
	}, func(t *T, text string) (err error) {
		*at(t), err = time.Parse(time.RFC3339Nano, text)
		return err
	})
}

// nodeIDField stores a node's number, and zero as NULL.
func nodeIDField[T any](name string, at func(*T) *model.NodeID) field[T] {
	return column(name, func(t *T) model.Opt[string] {
		return model.Opt[string]{Value: at(t).String(), Set: *at(t) != 0}
	}, func(t *T, text string) (err error) {
		*at(t), err = model.ParseNodeID(text)
		return err
	})
}

func positionField[T any](prefix string, at func(*T) *model.Opt[orb.Point]) field[T] {
	return field[T]{
		columns: []string{prefix + "lat_deg", prefix + "lon_deg"},
		write: func(from *T, cells []cell) {
			if p := at(from); p.Set {
				cells[0], cells[1] = p.Value.Lat(), p.Value.Lon()
			}
		},
		read: func(_ *model.Scene, into *T, cells []cell) error {
			lat, hasLat := cells[0].(float64)
			lon, hasLon := cells[1].(float64)
			if !hasLat || !hasLon {
				return i18n.Errorf("a position needs both a latitude and a longitude")
			}
			*at(into) = model.Some(geo.At(lat, lon))
			return geo.Check(geo.At(lat, lon))
		},
	}
}

// sourceField lifts a field of a node's source into one of the node, all NULL if it has no source.
func sourceField(f field[model.Source]) field[model.Node] {
	return field[model.Node]{
		columns: f.columns,
		write: func(from *model.Node, cells []cell) {
			if from.Source != nil {
				f.write(from.Source, cells)
			}
		},
		read: func(scene *model.Scene, into *model.Node, cells []cell) error {
			if into.Source == nil {
				into.Source = new(model.Source)
			}
			return f.read(scene, into.Source, cells)
		},
	}
}
