package kit

import (
	"testing"

	"meshplan/model"
	"meshplan/model/i18n"
)

func TestFieldsShowValuesInTheUsersLanguageAndReadThemBack(t *testing.T) {
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	for _, c := range []struct {
		language   i18n.Language
		kind       model.Kind
		text, want string
	}{
		{i18n.English, model.NumberKind, "2400.5", "2400.5"},
		{i18n.Russian, model.NumberKind, "2400.5", "2400,5"},
		{i18n.Russian, model.NumberKind, "80 72.5 60", "80 72,5 60"},
		{i18n.Russian, model.NumberKind, "3 000", "3 000"},
		{i18n.Russian, model.LengthKind, "1.5", "1,5"},
		{i18n.English, model.DurationKind, "1h30m", "90 min"},
		{i18n.Russian, model.DurationKind, "1h30m", "90 мин"},
		{i18n.Russian, model.DurationKind, "7d", "168 ч"},
		{i18n.Russian, model.DurationKind, "2.5s", "2,5 с"},
	} {
		i18n.SetLanguage(c.language)
		shown := FormatValue(c.kind, i18n.ShortUnit(), c.text)
		if shown != c.want {
			t.Errorf("%s is shown as %q, want %q", c.text, shown, c.want)
		}
		if c.kind == model.DurationKind {
			want, _ := model.ParseDuration(c.text)
			if got, err := model.ParseDuration(shown); got != want {
				t.Errorf("%q reads back as %v, %v", shown, got, err)
			}
		}
	}
}
