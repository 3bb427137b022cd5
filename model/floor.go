package model

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// A floor's height, and the antenna's above the floor that it stands on. Both are planning defaults.
const (
	storeyM = 3
	sillM   = 1.5
)

const topFloor = 200

// FloorHeightM is the height of an antenna on a floor. The ground floor is 1.
func FloorHeightM(floor int) float64 { return float64(floor-1)*storeyM + sillM }

// OnFloor is the floor that the node's height was given as, until the height is changed another way.
func (n *Node) OnFloor() Opt[int] {
	if n.Floor.Set && n.HeightM == FloorHeightM(n.Floor.Value) {
		return n.Floor
	}
	return Opt[int]{}
}

// writtenFloor matches a number with its ending, a word for "floor", and the floors of the whole house.
var writtenFloor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,3})(?:[.,]0+|\.|-?(?:st|nd|rd|th|e|er|й|ый|ой|ий))?` +
		`\s*(?:floor|fl\.?|f|og|этаж|эт\.?)?\s*(?:(?:/|of|из)\s*\d+)?$`)
})

// ParseFloor reads a floor as people write it: 9, 9th, 9-й, or 9/12 for the ninth of twelve. It returns the
// number as written, and 0 for a name of the ground floor such as G. Whether 1 is the ground floor or the one
// above it depends on the writer's country.
func ParseFloor(text string) (int, error) {
	switch enum.Fold(text) {
	case "g", "gf", "ground", "groundfloor", "eg", "erdgeschoss", "rdc", "pb", "цоколь", "цокольный":
		return 0, nil
	}
	match := writtenFloor().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		return 0, i18n.Errorf("%q is not a floor such as 9 or G; for a roof give the height, and for a basement the placement", text)
	}
	floor, _ := strconv.Atoi(match[1]) // the pattern has matched digits
	return floor, CheckRange(float64(floor), 0, topFloor)
}

// floorNumber is the codec of a floor. Nobody means anything but the ground floor by 0 or G.
var floorNumber = Plain(IntegerKind, strconv.Itoa, func(text string) (int, error) {
	floor, err := ParseFloor(text)
	return max(floor, 1), err
})

// floorSetting also sets the height.
func floorSetting() *Setting[Node] {
	help := i18n.Msg("Sets the antenna's height, at 3 m a floor. The ground floor is 1.")
	s := optional(about{"floor", i18n.Msg("Floor"), "", help}, floorNumber, func(n *Node) *Opt[int] { return &n.Floor }, nil)
	set, maybe := s.set, OrEmpty(floorNumber)
	s.Get = func(n *Node) string { return maybe.Format(n.OnFloor()) }
	s.set = func(scene *Scene, n *Node, text string) error {
		err := set(scene, n, text)
		if err == nil && n.Floor.Set {
			n.HeightM = FloorHeightM(n.Floor.Value)
		}
		return err
	}
	return s
}
