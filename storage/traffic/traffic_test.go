package traffic

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/simtest"
	"meshplan/model/sim/study"
)

const header = "at_ms,from,to,text_bytes,want_ack\n"

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func loadTable(t *testing.T, text string) ([]study.Send, error) {
	t.Helper()
	scene := simtest.Change(simtest.Sketch(t, "A-B C"), "C", func(n *model.Node) { n.Enabled = false })
	network, err := sim.NewNetwork(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	return Load(write(t, text), network, "")
}

func TestATableAsSpreadsheetsSaveIt(t *testing.T) {
	want := []study.Send{
		{At: 1500, From: simtest.ID("A"), Message: mesh.Message{To: model.Broadcast, TextBytes: 10, WantAck: true}},
		{At: 0, From: simtest.ID("B"), Message: mesh.Message{To: simtest.ID("C"), TextBytes: 220}},
	}
	for _, text := range []string{
		header + "1500,A,*,10,true\n0,B,C,220,false\n",
		"\ufeffEvening traffic\r\n\r\nAt (ms);From;To;Text bytes;Want ACK;Note\r\n1 500;a; * ;10;ИСТИНА;hello\r\n;;;;;\r\n0;!0000100b;C;220;;\r\n",
		"want_ack\tto\tfrom\ttext_bytes\tat_ms\n1\t*\tA\t10.0\t1500.0\n0\tC\tB\t220\t0",
	} {
		if got, err := loadTable(t, text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestABadRowNamesItsLine(t *testing.T) {
	for row, cause := range map[string]string{
		"0,Q,*,10,true":         `no node is called "Q"`,
		"0,A,Q,10,true":         `no node is called "Q"`,
		"0,A,,10,true":          `no node is called ""`,
		"0,C,*,10,true":         "switched off",
		"-5,A,*,10,true":        "negative",
		"-0.5,A,*,10,true":      "negative",
		"1e30,A,*,10,true":      "at most",
		"soon,A,*,10,true":      "not a number",
		`"1,500",A,*,10,true`:   "thousands",
		"0,A,*,233,true":        "too long",
		"0,A,B,221,true":        "too long",
		"0,A,*,-1,true":         "negative",
		"0,A,*,1.5,true":        "whole number",
		"0,A,*,10,occasionally": "neither true nor false",
		"0,A,A,10,true":         "itself",
	} {
		_, err := loadTable(t, header+"0,A,*,10,true\n"+row+"\n")
		if err == nil || !strings.Contains(err.Error(), "line 3") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want line 3 and %q", row, err, cause)
		}
	}
	for text, cause := range map[string]string{header: "no message", "at_ms,from,to\n0,A,*\n": "text_bytes"} {
		if _, err := loadTable(t, text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestABadScenarioNamesItsLine(t *testing.T) {
	const nodes = `"nodes":[{"name":"A","num":1},{"name":"B","num":2}]`
	cases, err := LoadCases(write(t, `{"id":"x","scenario":{`+nodes+"}}\n\n{"+nodes+"}\n"))
	if err != nil || len(cases) != 2 || string(cases[0].ID) != `"x"` || string(cases[1].ID) != "3" {
		t.Errorf("got %v, %v", cases, err)
	}
	for fields, cause := range map[string]string{
		nodes + `,"sends":[{"from":"A","to":"Q"}]`:                  `entry 1 of sends: no node is called "Q"`,
		nodes + `,"sends":[{"from":"A","to":"*","at_ms":-1}]`:       "negative",
		nodes + `,"sends":[{"from":"A","to":"B","text_bytes":221}]`: "too long",
		nodes + `,"sends":[{"from":"A","to":"B","hop_limit":8}]`:    "hop limit",
		nodes + `,"sends":[{"from":"A","to":"B","at_ms":"1"}]`:      "at_ms cannot have this value",
		nodes + `,"links":[{"from":"A","to":"A"}]`:                  "two different nodes",
		nodes + `,"links":[{"from":"A","to":"B","snr_db":-90}]`:     "SNR",
		nodes + `,"drops":[{"from":"A","to":"B"}]`:                  "counted from 1",
		`"nodes":[{"name":"A","num":1},{"name":"A","num":2}]`:       "name of its own",
		`"nodes":[{"name":"A"}]`:                                    "number of its own",
		`"nodes":[{"name":"A","num":1,"draw":1}]`:                   "less than 1",
		`"nodes":[{"name":"A","num":1,"role":"KING"}]`:              "not one of",
		`"nodes":[{"name":"A","num":1,"next_hops":{"Q":1}}]`:        `"Q"`,
		`"nodes":[`:  "JSON",
		`"nodes":[]`: "from 1 to",
	} {
		_, err := LoadCases(write(t, "{"+nodes+"}\n"+`{"scenario":{`+fields+"}}"))
		if err == nil || !strings.Contains(err.Error(), "line 2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want line 2 and %q", fields, err, cause)
		}
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	path := write(t, "")
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadCases(path); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("got %v", err)
	}
}
