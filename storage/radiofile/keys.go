package radiofile

import (
	"io"
	"os"
	"slices"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/radiosetup"
	"meshplan/storage/importer/format"
	"meshplan/storage/sheet"
)

// Keys holds private channel keys for as long as a link takes to make. They are found by their digests, which
// are what the scene has, so a wrong key can never stand in for the right one.
type Keys map[lora.Key][]byte

// maxKeyFileBytes has room for the output of meshtastic --info.
const maxKeyFileBytes = 4 << 20

// ReadKeys takes channel links and bare keys, or the names of text files that hold some. An error never
// repeats what was given.
func ReadKeys(given ...string) (Keys, error) {
	keys := Keys{}
	for _, text := range given {
		text, err := contentOf(text)
		if err != nil {
			return nil, err
		}
		found := false
		for word := range strings.FieldsSeq(text) {
			secrets, err := keysIn(strings.Trim(word, `"'<>(),;.`))
			if err != nil {
				return nil, err
			}
			for _, secret := range secrets {
				key, _ := lora.NewKey(secret) // one that is too long is no private key, and is never looked up
				keys[key], found = secret, true
			}
		}
		if !found {
			return nil, i18n.Errorf("what was given is not a channel link, a key as the app shows it, or a file that holds one")
		}
	}
	return keys, nil
}

// contentOf returns the text of a file, or else the text itself.
func contentOf(text string) (string, error) {
	file, notAFile := os.Open(text)
	if notAFile != nil {
		return text, nil // then it is a link or a key
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFileBytes+1))
	switch {
	case err != nil:
		return "", i18n.Errorf("the file with the keys cannot be read")
	case len(data) > maxKeyFileBytes:
		return "", i18n.Errorf("it is larger than the limit of %d MB", maxKeyFileBytes>>20)
	}
	return sheet.Decode(data, "")
}

func keysIn(word string) ([][]byte, error) {
	if format.IsLink(word) {
		return format.LinkKeys(word)
	}
	if secret, err := lora.DecodeKey(word); err == nil && len(secret) > 1 {
		return [][]byte{secret}, nil
	}
	return nil, nil
}

// Lacking returns the setup's private channels whose keys are not here.
func (k Keys) Lacking(s *radiosetup.Setup) []lora.Channel {
	return slices.DeleteFunc(s.Private(), func(c lora.Channel) bool { return k[c.Key] != nil })
}
