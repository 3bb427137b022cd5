package model

import (
	"testing"
	"time"

	"meshplan/model/lora"
)

func TestASievePassesOnlyWhatIsKnownToMeetIt(t *testing.T) {
	s := sceneWith(t, "A.role=ROUTER", "B.preset=MEDIUM_FAST", "C.spreading_factor=8")
	noon := time.Date(2020, 5, 1, 12, 0, 0, 0, time.UTC)
	for id, activity := range map[NodeID]Activity{
		0xa: {LastHeard: noon, ChannelUsePct: Some(25.0), AirtimePct: Some(0.0)},
		0xb: {LastHeard: noon.Add(-2 * time.Hour), ChannelUsePct: Some(3.0)},
	} {
		s = s.Update([]NodeID{id}, func(n *Node) { n.Source = &Source{Activity: activity} })
	}
	for sieve, want := range map[Sieve]string{
		{}:                                 "ABC",
		{Role: Some(lora.Client)}:          "BC",
		{Preset: Some(lora.LongFast)}:      "A",
		{HeardWithin: Some(time.Hour)}:     "A",
		{HeardWithin: Some(2 * time.Hour)}: "AB",
		{SilentFor: Some(time.Hour)}:       "B",
		{LeastChannelUsePct: Some(25.0)}:   "A",
		{LeastAirtimePct: Some(0.0)}:       "A",
		{Role: Some(lora.Client), LeastChannelUsePct: Some(1.0)}: "B",
	} {
		got := ""
		for _, n := range sieve.Sift(s) {
			got += n.Name
		}
		if got != want {
			t.Errorf("%+v passes %q, want %q", sieve, got, want)
		}
	}
}
