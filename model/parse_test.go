package model

import "testing"

func TestACommaIsRefusedOnlyWhereItCouldPartThousands(t *testing.T) {
	for _, c := range []struct {
		key, text, want string // an empty want is a refusal
	}{
		{"height_m", "1,000", ""}, {"height_m", "1,200 ft", ""}, {"battery_mah", "3,400", ""},
		{"height_m", "1,5", "1.5"}, {"height_m", "0,125", "0.125"}, {"height_m", "12,250", "12.25"}, {"height_m", "1 000", "1000"},
		{"gain_dbi", "2,150", "2.15"}, {"frequency_mhz", "869,525", "869.525"},
	} {
		setting, n := NodeSettings.Find(c.key), NewNode(1, "A")
		if err := setting.Set(NewScene(), n, c.text); (err != nil) != (c.want == "") || err == nil && setting.Get(n) != c.want {
			t.Errorf("%s = %s gave %s, %v", c.key, c.text, setting.Get(n), err)
		}
	}
}
