package shell

import (
	"cmp"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

// Ctrl is a key with Control, or Command on a Mac, and any more modifiers.
func Ctrl(key fyne.KeyName, more ...fyne.KeyModifier) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | cmp.Or(more...)}
}

// Plain is a key on its own. It works unless a text field takes it.
func Plain(key fyne.KeyName) fyne.Shortcut { return &desktop.CustomShortcut{KeyName: key} }

// KeyName writes a shortcut as it is printed on keyboards.
func KeyName(key fyne.KeyboardShortcut) (name string) {
	for _, modifier := range []struct {
		bit  fyne.KeyModifier
		name string
	}{{fyne.KeyModifierControl, "Ctrl+"}, {fyne.KeyModifierSuper, "Cmd+"}, {fyne.KeyModifierAlt, "Alt+"}, {fyne.KeyModifierShift, "Shift+"}} {
		if key.Mod()&modifier.bit != 0 {
			name += modifier.name
		}
	}
	return name + cmp.Or(keyCaps[key.Key()], string(key.Key()))
}

var keyCaps = map[fyne.KeyName]string{fyne.KeyReturn: "Enter", fyne.KeyPageUp: "PgUp", fyne.KeyPageDown: "PgDn"}

// keyGap parts a menu item's label from its key.
const keyGap = "\u2003"

// MenuItem finds the enabled item of the menu bar, however deep, that shows this label, or returns nil.
func (s *Session) MenuItem(label string) *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, menu := range s.Window.MainMenu().Items {
		items = append(items, menu.Items...)
	}
	for i := 0; i < len(items); i++ {
		if item := items[i]; item.ChildMenu != nil {
			items = append(items, item.ChildMenu.Items...)
		} else if shown, _, _ := strings.Cut(item.Label, keyGap); shown == label && !item.Disabled {
			return item
		}
	}
	return nil
}

// unseenKey is a shortcut that Fyne obeys but does not draw.
type unseenKey struct{ fyne.Shortcut }

// spellKeys moves a menu's keys to the right end of its labels, because Fyne draws them too faint
// to read. A Mac's menus are its own.
func spellKeys(items []*fyne.MenuItem) {
	const hairSpace = "\u200a"
	width := func(text string) float32 { return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width }
	keys, widest := map[*fyne.MenuItem]string{}, float32(0)
	for _, item := range items {
		if key, ok := item.Shortcut.(fyne.KeyboardShortcut); ok && runtime.GOOS != "darwin" {
			keys[item] = keyGap + KeyName(key)
		}
		widest = max(widest, width(item.Label+keys[item]))
	}
	for item, key := range keys {
		padding := strings.Repeat(hairSpace, int((widest-width(item.Label+key))/width(hairSpace)+0.5))
		item.Label, item.Shortcut = item.Label+keyGap+padding+key[len(keyGap):], unseenKey{item.Shortcut}
	}
}
