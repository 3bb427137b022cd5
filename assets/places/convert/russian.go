package main

import (
	"strings"

	"meshplan/model/places"
)

const russianLetters = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"

var latinLetters = strings.Split("a,b,v,g,d,e,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya", ",")

// likelyRussian serves where no name is marked as Russian. It is the other name in Russian letters that sounds
// most like the town's own, unless even that is far from it, as a former name is.
func likelyRussian(t town) (best string) {
	own := []rune(places.Fold(t.name))
	least := len(own)*6/10 + 1
	for _, name := range t.otherNames {
		latin, isRussian := transliterate(name)
		if !isRussian {
			continue
		}
		if edits := editDistance(own, []rune(places.Fold(latin))); edits < least {
			best, least = name, edits
		}
	}
	return best
}

func transliterate(name string) (latin string, isRussian bool) {
	for _, r := range strings.ToLower(name) {
		index := strings.IndexRune(russianLetters, r)
		switch {
		case index >= 0:
			latin, isRussian = latin+latinLetters[index/2], true // two bytes to a letter
		case strings.ContainsRune(" -.0123456789", r):
			latin += string(r)
		default:
			return "", false
		}
	}
	return latin, isRussian
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
