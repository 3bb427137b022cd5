package measured

import (
	"slices"
	"strings"
	"testing"

	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/remote/radiotest"
)

const hub = 100

func unmeasured() *model.Scene { return star().With(func(s *model.Scene) { s.Measured = nil }) }

func await(w *uitest.Window, part string) {
	w.Until(func() bool {
		return slices.ContainsFunc(w.Texts(), func(text string) bool { return strings.Contains(text, part) })
	})
}

func TestASurveyShowsEachPacketAndBecomesOneUndoStep(t *testing.T) {
	before := unmeasured()
	w := uitest.Open(t, before, Install, ask.Install)
	radio := &radiotest.Radio{Self: 10, Own: radiotest.Node(10, "Mine", radiotest.Position(geo.Destination(geo.At(50, 10), 7, 1000), 1000))}
	shell.Kept[walk](w.Shell()).address = radio.OnLoopback(t)
	w.Command("Survey on foot or by car…")
	w.Tap("Start listening")
	<-radio.Answered()
	w.Rebuild() // as a change of language does
	radio.Send(radiotest.RangeTest(hub, 1, -3), radiotest.Packet(hub, 1, []byte("Hello")), radiotest.RangeTest(hub, 4, -5.5))
	await(w, "Heard: 2. Missed: 2.")
	// 22 dBm and two antennas of 2 dBi, less 130 dB, over a floor of −114 dBm.
	w.Expect("Hub: SNR -5.5 dB, predicted +10.0 dB")
	w.Expect("by the radio's GPS")
	w.Expect("Hello")
	w.Tap("Stop and add to the scene")
	await(w, "Measurements in the scene: 4.")
	w.Doc.Undo()
	if w.Scene() != before {
		t.Error("the survey was more than one undo step")
	}
}

func TestWithoutARadioAReadingIsTyped(t *testing.T) {
	w, here := uitest.Open(t, unmeasured(), Install, ask.Install), geo.At(50.004, 10.003)
	w.Command("Survey on foot or by car…")
	w.Tap("I am here…")
	w.Click(here, 0)
	uitest.After[*kit.NodePicker](w, "Sender").OnPicked(w.Scene().Node(hub))
	uitest.After[*kit.Entry](w, "SNR that you read").SetText("-7,5")
	w.Tap("Add the reading")
	w.Expect("Hub: SNR -7.5 dB, predicted")
	w.Tap("Not heard")
	got := w.Scene().Measured
	if len(got) != 2 || got[0].SNRDB != -7.5 || got[0].From != hub || geo.DistanceM(got[0].ToAt.Value, here) > 20 || !got[1].Missed {
		t.Errorf("%+v", got)
	}
}
