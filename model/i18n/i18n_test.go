package i18n

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
)

func speak(t *testing.T, l Language, feet bool) {
	t.Helper()
	SetLanguage(l)
	SetImperial(feet)
	t.Cleanup(func() { SetLanguage(English); SetImperial(false) })
}

func TestQuantitiesFollowLanguageAndUnits(t *testing.T) {
	for _, c := range []struct {
		language Language
		feet     bool
		got      func() string
		want     string
	}{
		{English, false, func() string { return Distance(1390) }, "1.39 km"},
		{English, false, func() string { return Distance(740.2) }, "740 m"},
		{English, false, func() string { return Height(1076.2) }, "1,076 m"},
		{English, false, func() string { return Height(-0.01) }, "0 m"},
		{English, true, func() string { return Height(9.144) }, "30 ft"},
		{English, true, func() string { return Distance(42195) }, "26.2 mi"},
		{English, true, func() string { return Area(2.589988) }, "1 mi²"},
		{English, false, func() string { return Nodes(1) }, "1 node"},
		{Russian, false, func() string { return Distance(21300) }, "21,3 км"},
		{Russian, false, func() string { return Decimal("2400.5") }, "2400,5"},
		{Russian, false, func() string { return Nodes(21) }, "21 нода"},
		{Russian, false, func() string { return Nodes(3) }, "3 ноды"},
		{Russian, false, func() string { return Nodes(11) }, "11 нод"},
	} {
		speak(t, c.language, c.feet)
		if got := strings.ReplaceAll(c.got(), "\u00a0", " "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestErrorsWrapTheirCausesAndSpeakWhenRead(t *testing.T) {
	err := Errorf("%v: %v", Errorf("%d nodes", 2), fs.ErrNotExist)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
	speak(t, Russian, false)
	if got, want := err.Error(), "2 ноды: file does not exist"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
