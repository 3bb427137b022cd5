package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Fit is how surely a column has its meaning.
type Fit uint8

// The fits, weakest first.
const (
	Loose  Fit = iota // the heading is used for other things too, so the cells must bear it out
	Clear             // the heading is an everyday name of the meaning
	Exact             // the heading is the key
	Chosen            // the user said so
)

// Column is a column of a file, and what it is taken for.
type Column struct {
	Heading string
	Key     string // empty if it is not taken
	Unit    string // that the heading names, in the usual spelling of Words
	Fit     Fit
	Rank    int  // of the heading among the meaning's names; the lower is the better
	Alone   bool // see Meaning
}

// Meaning is something that a column can hold.
type Meaning struct {
	Key          string
	Names, Loose []string // in any language, the best first
	Alone        bool     // a table may have this column and no other
}

// Vocabulary tells meanings from headings. Case, spaces and punctuation do not count. A heading is a
// name with perhaps a unit and words that change nothing; one with any other word means something else,
// so that "Height above sea level" is not taken for "Height".
type Vocabulary struct {
	names map[string]Column
	words Words
}

// Words are what a heading may have beside a name.
type Words struct {
	Units         map[string]string // each spelling, to the usual one
	Before, After []string
}

// SeveralUnits is the unit of a heading such as "Height (m/ft)".
const SeveralUnits = "?"

// NewVocabulary gives a name that two meanings claim to the first.
func NewVocabulary(meanings []Meaning, words Words) *Vocabulary {
	v := &Vocabulary{names: map[string]Column{}, words: words}
	for _, m := range meanings {
		for rank, name := range slices.Concat([]string{m.Key}, m.Names, m.Loose) {
			c := Column{Key: m.Key, Fit: Clear, Rank: rank, Alone: m.Alone}
			if rank == 0 {
				c.Fit = Exact
			} else if rank > len(m.Names) {
				c.Fit = Loose
			}
			if folded := Fold(name); v.names[folded].Key == "" && folded != "" {
				v.names[folded] = c
			}
		}
	}
	return v
}

// Column returns what a heading means. Of a path such as user.longName, the last part may say it.
func (v *Vocabulary) Column(heading string) Column {
	const longestHeadingBytes = 200
	if len(heading) > longestHeadingBytes {
		return Column{Heading: heading}
	}
	c := v.match(words(heading))
	if dot := strings.LastIndex(heading, "."); c.Key == "" && dot > 1 && !strings.Contains(heading, " ") {
		c = v.match(words(heading[dot+1:]))
		c.Fit, c.Rank = Loose, c.Rank+len(v.names)
	}
	c.Heading = heading
	return c
}

// match takes the longest name that has nothing but the vocabulary's Words around it.
func (v *Vocabulary) match(words []string) Column {
	for start := range words {
		unit := ""
		for end := len(words); end > start; end-- {
			if c, known := v.names[strings.Join(words[start:end], "")]; known {
				c.Unit = unit
				if own := v.words.Units[words[end-1]]; end-start > 1 && own != "" && unit != "" && own != unit {
					c.Unit = SeveralUnits // the name ends in one, as height_m does
				}
				if end-start < len(words) {
					c.Fit = min(c.Fit, Clear)
				}
				return c
			}
			named := v.words.Units[words[end-1]]
			if named == "" && !slices.Contains(v.words.After, words[end-1]) {
				break
			}
			if unit != "" && named != "" && named != unit {
				named = SeveralUnits
			}
			unit = cmp.Or(named, unit)
		}
		if !slices.Contains(v.words.Before, words[start]) {
			break
		}
	}
	return Column{}
}

// Fold is a heading without case, spaces and punctuation.
func Fold(heading string) string { return strings.Join(words(heading), "") }

// camelUnits are the units whose capitals start no new word.
var camelUnits = strings.NewReplacer("dBm", "Dbm", "dBi", "Dbi", "dBd", "Dbd", "dBW", "Dbw", "dB", "Db", "mW", "Mw",
	"mAh", "Mah", "(mA", "(Ma", " mA", " Ma", "kHz", "Khz", "дБ", "Дб", "мВт", "Мвт", "кГц", "Кгц", "мАч", "Мач", "мА", "Ма", "%", " % ")

// words splits a heading, also at the capitals of camel case.
func words(heading string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range camelUnits.Replace(heading) {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		switch r = unicode.ToLower(r); {
		case r == 'ё':
			r = 'е'
		case !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '%':
			r = ' '
		}
		spaced.WriteRune(r)
	}
	return strings.Fields(spaced.String())
}
