package model

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"meshplan/model/lora"
)

// sceneWith builds a scene of nodes A, B and C from "key=value" settings: "A.key=value" is a node's.
func sceneWith(t *testing.T, settings ...string) *Scene {
	t.Helper()
	s, err := NewScene().Add(NewNode(0xa, "A"), NewNode(0xb, "B"), NewNode(0xc, "C"))
	for _, setting := range settings {
		if err != nil {
			break
		}
		key, text, _ := strings.Cut(setting, "=")
		if name, key, ofNode := strings.Cut(key, "."); ofNode {
			n, _ := s.Find(name)
			s, err = s.SetNodes([]NodeID{n.ID}, NodeSettings.Find(key), text)
		} else {
			s, err = s.Set(SceneSettings.Find(name), text)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func stationA(t *testing.T, settings ...string) Station {
	t.Helper()
	s := sceneWith(t, settings...)
	return s.Resolve(s.Nodes[0])
}

func TestTransmitPowerIsCappedByRegionAndDevice(t *testing.T) {
	for want, cases := range map[float64][][]string{
		22: {{}, {"region=US", "A.device=RAK4631", "A.tx_power_dbm=30"}},
		20: {{"region=RU"}, {"A.device=T-Beam (SX1276)"}},
		27: {{"A.tx_power_dbm=0"}, {"A.tx_power_dbm=30"}, {"A.device=station_g2"}},
		30: {{"region=US", "A.tx_power_dbm=30"}, {"A.licensed=yes", "A.tx_power_dbm=30"}},
	} {
		for _, settings := range cases {
			if got := stationA(t, settings...).TxPowerDBm; got != want {
				t.Errorf("%v: %v dBm, want %v", settings, got, want)
			}
		}
	}
}

func TestANodeInheritsWhatItDoesNotSet(t *testing.T) {
	custom := []string{"spreading_factor=8", "bandwidth_khz=62", "hop_limit=5"}
	if st := stationA(t, custom...); st.Tuning.SF != 8 || st.Tuning.BandwidthKHz != 62.5 || st.HopLimit != 5 ||
		st.Channels[0].Name != "Custom" || math.Abs(st.NoiseFloorDBm+120.02) > 0.01 {
		t.Errorf("inheriting: %+v", st)
	}
	if st := stationA(t, append(custom, "A.preset=MediumFast")...); st.Tuning.SF != 9 || st.Tuning.Custom {
		t.Errorf("own preset: %+v", st.Tuning)
	}
	if st := stationA(t, "hop_limit=5", "hop_limit=", "channels=", "A.role=router"); st.HopLimit != 3 ||
		st.Channels[0].Hash() != 8 || st.Rebroadcast != lora.RebroadcastCorePortsOnly {
		t.Errorf("emptied: %+v", st)
	}
}

func TestAYagiLosesGainOffItsAxis(t *testing.T) {
	beam := stationA(t, "A.antenna=yagi", "A.gain_dbi=12", "A.azimuth_deg=350", "A.beamwidth_deg=30", "A.front_to_back_db=20").Beam
	for bearing, want := range map[float64]float64{350: 12, 5: 9, 335: 9, 20: 0, 170: -8} {
		if got := beam.GainDBi(bearing); math.Abs(got-want) > 1e-9 {
			t.Errorf("towards %v°: %v dBi, want %v", bearing, got, want)
		}
	}
}

func TestPrivateKeysAreComparedButNotKept(t *testing.T) {
	const key = "8PHy8/T19vf4+fr7/P3+/w=="
	s := sceneWith(t, "A.channels=Дача:"+key, "B.channels=Default; Дача:"+key)
	a, b, c := s.Resolve(s.Nodes[0]), s.Resolve(s.Nodes[1]), s.Resolve(s.Nodes[2])
	if !b.Decrypts(&a) || a.Decrypts(&b) || c.Decrypts(&a) || !c.Decrypts(&b) {
		t.Error("only a node that has the sender's primary channel decrypts it")
	}
	if text := NodeSettings.Find("channels").Get(s.Nodes[0]); strings.Contains(text, key[:8]) || strings.Contains(text, "f0f1f2") {
		t.Errorf("%s shows the key", text)
	}
}

func TestEverySettingReadsBackWhatItWrote(t *testing.T) {
	s := sceneWith(t, "A.position=59°56′24″N 30°19′12″E", "A.height_m=30 ft", "A.channels=a%3Bb:AQIE; x:none", "A.favourites=B, !0000000c",
		"A.surroundings=Плотная застройка", "A.antenna_pattern="+strings.Repeat("1,5 ", 360), "A.name=Ёжик 🦔", "A.battery_mah=3 350")
	want, got := s.Nodes[0], &Node{}
	for _, setting := range NodeSettings.All() {
		if err := setting.Set(s, got, setting.Get(want)); err != nil {
			t.Error(err)
		}
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(lora.Key{})); diff != "" {
		t.Error(diff)
	}
	if math.Abs(got.HeightM-9.144) > 1e-9 || got.Surroundings != Some(DenseUrban) || got.Radio.Channels[0].Name != "a;b" {
		t.Errorf("misread: %+v", got)
	}
}

func TestBadValuesNameTheirSetting(t *testing.T) {
	s := sceneWith(t)
	for key, text := range map[string]string{
		"height_m": "42949664", "gain_dbi": "NaN", "hop_limit": "2.5", "role": "BOSS", "device": "toaster",
		"favourites": "Z", "channels": "TwelveLetters", "id": "0", "enabled": "perhaps", "position": "95, 0",
	} {
		if _, err := s.SetNodes([]NodeID{0xa}, NodeSettings.Find(key), text); err == nil || !strings.HasPrefix(err.Error(), key) {
			t.Errorf("%s=%s: %v", key, text, err)
		}
	}
}

func TestRemovingAndRenumberingFollowReferences(t *testing.T) {
	before := sceneWith(t, "A.favourites=B; C").WithPin(0xa, 0xb, Some(3.0)).WithPin(0xc, 0xa, Some(4.0))
	after, err := before.Remove(0xb).Renumber(0xc, 0xd)
	if err != nil {
		t.Fatal(err)
	}
	if !cmp.Equal(after.Nodes[0].Favourites, []NodeID{0xd}) || !cmp.Equal(after.Pins, []Pin{{From: 0xd, To: 0xa, SNRDB: 4}}) {
		t.Errorf("favourites %v, pins %v", after.Nodes[0].Favourites, after.Pins)
	}
	if len(before.Nodes) != 3 || len(before.Nodes[0].Favourites) != 2 || len(before.Pins) != 2 {
		t.Error("the earlier scene changed")
	}
}

func TestNodeNumbersInEverySpelling(t *testing.T) {
	for _, text := range []string{"-631445440", "3663521856", "!da5ce840", "0xDA5CE840", "da5ce840"} {
		if id, err := ParseNodeID(text); err != nil || id.String() != "!da5ce840" {
			t.Errorf("%s: %v, %v", text, id, err)
		}
	}
}

func TestInventedNumbersKeepLastBytesApart(t *testing.T) {
	numbers, seen := NewNumberer(NewScene()), map[byte]bool{}
	for range 255 {
		seen[numbers.Next("same name").LastByte()] = true
	}
	if len(seen) != 255 || !numbers.Next("one more").Valid() {
		t.Errorf("%d different last bytes", len(seen))
	}
}

func TestCopiesGetNamesOfTheirOwn(t *testing.T) {
	s := sceneWith(t, "A.name=Relay", "B.name=Relay 2")
	if copies := s.Copies(s.Nodes[:2]); copies[0].Name != "Relay 3" || copies[1].Name != "Relay 4" {
		t.Errorf("got %s and %s", copies[0].Name, copies[1].Name)
	}
	if _, err := sceneWith(t, "B.name=A").Find("A"); err == nil || !strings.Contains(err.Error(), "!0000000b") {
		t.Errorf("an ambiguous name: %v", err)
	}
}
