package lora

import (
	"slices"
	"strconv"

	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// What firmware 2.8 adds, in the order of its numbers. Nothing here can be modelled.
var (
	newerPresets = []string{"LITE_FAST", "LITE_SLOW", "NARROW_FAST", "NARROW_SLOW", "TINY_FAST", "TINY_SLOW", "MEDIUM_TURBO"}
	newerRegions = []string{
		"ITU1_2M", "ITU2_2M", "EU_866", "EU_874", "EU_917", "EU_N_868", "ITU3_2M", "ITU1_70CM", "ITU2_70CM", "ITU3_70CM",
		"ITU2_125CM",
	}
)

// NewerError says that a preset or a region came after firmware 2.7.26.
type NewerError struct {
	Name   string // or the number, if not even the name is known
	Region bool
}

func (e *NewerError) Error() string {
	if e.Region {
		return i18n.T("%s is a region of newer firmware than 2.7.26", e.Name)
	}
	return i18n.T("%s is a preset of newer firmware than 2.7.26", e.Name)
}

// NewerPreset returns nil unless the text is the name or the number of a preset of newer firmware.
func NewerPreset(text string) *NewerError { return newer(text, newerPresets, len(presets), false) }

// NewerRegion returns nil unless the text is the name or the number of a region of newer firmware.
func NewerRegion(text string) *NewerError { return newer(text, newerRegions, len(Regions)+1, true) }

func newer(text string, names []string, firstNumber int, region bool) *NewerError {
	if text == "" {
		return nil
	}
	if text[0] < '0' || text[0] > '9' {
		folded := enum.Fold(text)
		index := slices.IndexFunc(names, func(name string) bool { return name[0]|0x20 == text[0]|0x20 && enum.Fold(name) == folded })
		if index < 0 {
			return nil
		}
		return &NewerError{Name: names[index], Region: region}
	}
	number, err := strconv.Atoi(text)
	switch {
	case err != nil || number < firstNumber:
		return nil //nolint:nilerr // it is no value of newer firmware either
	case number-firstNumber < len(names):
		text = names[number-firstNumber]
	}
	return &NewerError{Name: text, Region: region}
}
