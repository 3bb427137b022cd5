package i18n

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// wording pairs what the Russian must not say with what Meshtastic's users say instead.
var wording = []struct {
	avoid *regexp.Regexp
	use   string
}{
	{words(`узел|узл(а|у|ом|е|ы|ов|ам|ами|ах)`), "нода"},
	{words(`переход(а|у|ом|е|ы|ов|ам|ами|ах)?|прыж(ок|к\pL+)`), "хоп"},
	{words(`предустановк\pL+`), "пресет"},
	{words(`фактор SF`), "SF"},
	{words(`зерн(о|а|ом)|ГСЧ`), "начальное число"},
	{words(`выученн\pL+`), "запомненный"},
	{words(`точно не известно`), "точно неизвестно"},
	{words(`симуляци\pL+`), "моделирование"},
	{words(`полигон\pL*`), "многоугольник"},
	{words(`Окамур\pL*`), "Окумура"},
	{words(`МСЭ`), "ITU-R"},
}

// A радиолиния is a линк. Only what the English calls a line, as on a map, is a линия.
var (
	russianLine = words(`лини(я|и|ю|ей|й|ям|ями|ях)`)
	englishLine = words(`lines?`)
)

// words matches whole words in any letter case. The \b of regexp knows only Latin letters.
func words(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|\PL)(` + pattern + `)(\PL|$)`)
}

func checkWording(t *testing.T, file, english, russian string) {
	t.Helper()
	for _, w := range wording {
		if w.avoid.MatchString(russian) {
			t.Errorf("%s: say «%s» in %q", file, w.use, russian)
		}
	}
	if russianLine.MatchString(russian) && !englishLine.MatchString(english) {
		t.Errorf("%s: say «линк» in %q", file, russian)
	}
}

func TestRussianUsesTheCommunitysWords(t *testing.T) {
	for file, entries := range readCatalogue(Russian) {
		for key, entry := range entries {
			checkWording(t, file, key, strings.TrimSpace(entry.One+" "+entry.Few+" "+entry.Many+" "+entry.Other))
		}
	}
	for _, file := range []string{"../../assets/help/ru.md", "../../README.ru.md"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			checkWording(t, file, "", line)
		}
	}
}
