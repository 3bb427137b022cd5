package assets

import "embed"

//go:embed help
var help embed.FS

// HowItWorks returns the page that explains the model, as Markdown in a language such as "en".
func HowItWorks(language string) string {
	page, err := help.ReadFile("help/" + language + ".md")
	if err != nil {
		panic(err) // every language has one, under test
	}
	return string(page)
}
