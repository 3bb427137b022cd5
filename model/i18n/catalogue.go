package i18n

import (
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

	"meshplan/assets"
)

// printers loads a language on first use, so that a short command pays for one catalogue only.
var printers = map[Language]func() *message.Printer{
	English: sync.OnceValue(func() *message.Printer { return newPrinter(English) }),
	Russian: sync.OnceValue(func() *message.Printer { return newPrinter(Russian) }),
}

// translation is a text, or a table of CLDR plural forms chosen by argument Arg (default 1).
type translation struct {
	Arg                   int
	One, Few, Many, Other string
}

func (t *translation) UnmarshalTOML(value any) error {
	switch v := value.(type) {
	case string:
		t.Other = v
	case map[string]any:
		arg, _ := v["arg"].(int64)
		t.Arg = max(int(arg), 1)
		t.One, _ = v["one"].(string)
		t.Few, _ = v["few"].(string)
		t.Many, _ = v["many"].(string)
		t.Other, _ = v["other"].(string)
	default:
		return fmt.Errorf("%v is neither a text nor plural forms", value)
	}
	return nil
}

func (t translation) message() catalog.Message {
	if t.Arg == 0 {
		return catalog.String(t.Other)
	}
	var cases []any
	for _, c := range [][2]string{{"one", t.One}, {"few", t.Few}, {"many", t.Many}, {"other", t.Other}} {
		if c[1] != "" {
			cases = append(cases, c[0], c[1])
		}
	}
	return plural.Selectf(t.Arg, "", cases...)
}

// readCatalogue returns a language's translations by file. The files are built in and tested, so
// a fault in one is a programming error.
func readCatalogue(l Language) map[string]map[string]translation {
	names, err := fs.Glob(assets.Translations, "translations/"+string(l)+"/*.toml")
	if err != nil {
		panic(err)
	}
	files := make(map[string]map[string]translation, len(names))
	for _, name := range names {
		var entries map[string]translation
		if _, err := toml.DecodeFS(assets.Translations, name, &entries); err != nil {
			panic(fmt.Errorf("%s: %w", name, err))
		}
		files[name] = entries
	}
	return files
}

func newPrinter(l Language) *message.Printer {
	tag := language.Make(string(l))
	builder := catalog.NewBuilder()
	for name, entries := range readCatalogue(l) {
		for key, t := range entries {
			if err := builder.Set(tag, key, t.message()); err != nil {
				panic(fmt.Errorf("%s: %q: %w", name, key, err))
			}
		}
	}
	return message.NewPrinter(tag, message.Catalog(builder))
}
