package places

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainLetters respells the letters whose accent Unicode does not take apart.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "ħ", "h", "ə", "e",
)

var abbreviations = map[string]string{"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}

// Fold reduces a name to words in lower case with no accents, so that ё is е too. The gazetteer holds
// folded names: convert it again after any change here.
func Fold(name string) string {
	var plain strings.Builder
	letters := 0 // of the current word
	for _, r := range plainLetters.Replace(norm.NFD.String(strings.ToLower(name))) {
		apostrophe := strings.ContainsRune("'’‘`ʼʻʹ”", r)
		switch {
		case unicode.Is(unicode.Mn, r), apostrophe && letters != 1: // Ul’yanovsk is one word, l'Estanyó two
		case !apostrophe && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)):
			plain.WriteRune(r)
			letters++
		default:
			plain.WriteByte(' ')
			letters = 0
		}
	}
	words := strings.Fields(plain.String())
	for i := range len(words) - 1 { // the last word may be half typed
		if whole, found := abbreviations[words[i]]; found {
			words[i] = whole
		}
	}
	return strings.Join(words, " ")
}

// Keys is the form in which names are searched: each folded, with a space before it and a bar after it.
func Keys(names ...string) string {
	var keys []string
	for _, name := range names {
		key := " " + Fold(name) + "|"
		if key != " |" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return strings.Join(keys, "")
}

// fit is how well a name answers what was typed.
type fit uint8

const (
	noFit     fit = iota
	wordStart     // "ped" in Coma Pedrosa
	nameStart     // "com"
	wholeWord     // "pedrosa"
	wholeName
)

// telltaleLetters is the length from which a text seldom fits a name by chance. A shorter one is more likely
// the start of a name than a word of one.
const telltaleLetters = 5

// fitOf compares some keys with a needle, which is a folded text with a space before it.
func fitOf(keys, needle string) (best fit) {
	for from := 0; ; {
		found := strings.Index(keys[from:], needle)
		if found < 0 {
			return best
		}
		start, end := from+found, from+found+len(needle)
		first := start == 0 || keys[start-1] == '|'
		switch {
		case first && keys[end] == '|':
			return wholeName
		case (keys[end] == '|' || keys[end] == ' ') && utf8.RuneCountInString(needle) > telltaleLetters:
			best = wholeWord
		case first:
			best = max(best, nameStart)
		default:
			best = max(best, wordStart)
		}
		from = end
	}
}

// shareName reports whether two sets of keys have a name in common.
func shareName(a, b string) bool {
	for key := range strings.SplitSeq(a, "|") {
		if key != "" && fitOf(b, key) == wholeName {
			return true
		}
	}
	return false
}
