package cli

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/storage/importer/remote/radiotest"
	"meshplan/storage/scenefile"
)

func TestASurveyOutlastsAPulledCableAndEndsWithCtrlC(t *testing.T) {
	sh := newShell(t)
	for name, start := range map[string]func(*radiotest.Radio, testing.TB) string{
		"serial": (*radiotest.Radio).OnTerminal, "tcp": (*radiotest.Radio).OnLoopback,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path, here := sh.path(name+".meshplan"), geo.At(50.0123457, 10.0012347)
			radio := &radiotest.Radio{
				Self: 10, Own: radiotest.Node(10, "Mine", radiotest.Position(here, 1000)),
				Others:  [][]byte{radiotest.Node(77, "Tower", radiotest.Position(geo.At(50.0000013, 10.0000017), 1000))},
				Waiting: [][]byte{radiotest.Packet(77, 1, []byte("Hello"))},
			}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			var out strings.Builder
			status, address := make(chan int, 1), start(radio, t)
			go func() { status <- Run(ctx, []string{"survey", path, address, "--json"}, &out, io.Discard, nil) }()
			answered := func() {
				select {
				case <-radio.Answered():
				case got := <-status:
					t.Fatal("it ended with", got)
				}
			}
			saved := func(count int) { // while the survey is still going on
				for give := time.Now().Add(time.Minute); time.Now().Before(give); time.Sleep(50 * time.Millisecond) {
					if scene, _, err := scenefile.Open(path); err == nil && len(scene.Measured) == count {
						return
					}
				}
				t.Fatalf("the scene never had %d measurements", count)
			}
			answered()
			radio.Send(radiotest.RangeTest(77, 1, -3), radiotest.RangeTest(77, 4, -5))
			saved(4)
			radio.Unplug()
			radio.Plug()
			answered()
			radio.Send(radiotest.RangeTest(77, 9, -7))
			saved(5)
			interrupt()
			var got surveyListing
			if exit := <-status; exit != 0 || json.Unmarshal([]byte(out.String()), &got) != nil {
				t.Fatalf("status %d: %s", exit, out.String())
			}
			if got.Heard != 3 || got.Missed != 2 || got.Added != 5 || got.Track == nil || got.Texts[0].Text != "Hello" {
				t.Error(out.String())
			}
			if scene := sh.open(path); scene.Node(77).Name != "Tower" || geo.DistanceM(scene.Measured[4].ToAt.Value, here) > 1 {
				t.Errorf("%+v", scene.Measured)
			}
		})
		if _, err := scenefile.Save(sh.path(name+".meshplan"), model.NewScene(), scenefile.Stamp{}); err != nil {
			t.Fatal(err)
		}
	}
}
