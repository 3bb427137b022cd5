package cli

import (
	"cmp"
	"encoding/json"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
)

// settingValues is the settings in effect, by key, each encoded as its own JSON type.
type settingValues map[string]json.RawMessage

func valuesInEffect[T any](scene *model.Scene, table model.Settings[T], target *T) settingValues {
	values := settingValues{}
	for _, setting := range table.All() {
		text := setting.InEffect(scene, target)
		switch kind := setting.Kind; {
		case text == "" && kind != model.TextKind:
			values[setting.Key] = nil
		case kind.Numeric(), kind == model.SwitchKind:
			values[setting.Key] = json.RawMessage(text)
		default:
			values[setting.Key] = jsonString(text)
		}
	}
	return values
}

func sceneSettingsJSON(scene *model.Scene) map[string]settingValues {
	return map[string]settingValues{"scene": valuesInEffect(scene, model.SceneSettings, scene)}
}

func (s *session) streamNodeSettings(scene *model.Scene, nodes []*model.Node) error {
	return s.streamJSON("nodes", func(write func(any) error) error {
		for _, n := range nodes {
			if err := cmp.Or(s.ctx.Err(), write(valuesInEffect(scene, model.NodeSettings, asSent(scene, n)))); err != nil {
				return err
			}
		}
		return nil
	})
}

// asSent returns the node with the power that it really sends in place of the power that it asks for.
func asSent(scene *model.Scene, n *model.Node) *model.Node {
	if !n.TxPowerDBm.Set {
		return n
	}
	return n.With(func(sent *model.Node) { sent.TxPowerDBm.Value = scene.Resolve(n).TxPowerDBm })
}

func (s *session) printSceneSettings(scene *model.Scene) {
	s.printTable(settingRows(scene, model.SceneSettings, scene, func(string) string { return "" }))
}

func (s *session) printNodeSettings(scene *model.Scene, n *model.Node) {
	sent := asSent(scene, n)
	s.printTable(settingRows(scene, model.NodeSettings, sent, func(key string) string {
		switch {
		case key == "tx_power_dbm" && sent.TxPowerDBm != n.TxPowerDBm:
			return i18n.T("set to %s", i18n.Number(n.TxPowerDBm.Value, 1))
		case n.IsAssumed(key):
			return i18n.T("assumed")
		}
		return ""
	}))
}

// settingRows gives a row to each setting: its label, its flag, its value and a remark.
func settingRows[T any](scene *model.Scene, table model.Settings[T], target *T, remark func(key string) string) (rows answer.Table) {
	for _, setting := range table.All() {
		text := setting.InEffect(scene, target)
		inherited := text != setting.Get(target)
		note := remark(setting.Key)
		if inherited && note == "" {
			note = i18n.T("inherited")
		}
		rows.AddWords(setting.Label.String(), "--"+flagName(setting.Key), readableValue(setting, text), note)
	}
	return rows
}

func readableValue[T any](setting *model.Setting[T], text string) string {
	const maxRunes = 60
	number, _ := model.ParseNumber(text) // used only where the kind says that it is one
	switch {
	case text == "":
		return "—"
	case setting.Kind == model.LengthKind:
		return i18n.Height(number)
	case setting.Kind == model.SwitchKind:
		return yesOrNo(text == "true")
	case setting.Kind == model.NumberKind:
		text = i18n.Number(number, 4)
	case setting.Kind == model.PatternKind:
		text = text[:maxRunes] + "…"
	}
	if setting.Unit != "" {
		text += " " + setting.Unit.String()
	}
	return text
}
