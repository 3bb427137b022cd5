package tdma

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/work"
)

var shell = question.World{Face: answer.InShell, Stage: func(string) work.Progress { return nil }}

func TestTheVerdictFollowsTheResults(t *testing.T) {
	for want, flags := range map[string]string{
		"Per-link suits this cell: it reaches 50 of 50 members at 1.31 packets a second": "",
		"Per-cell suits this cell: one SF reaches 2 of 2 members at 3.71":                "members=2 radius=1km",
		"Static SF7 suits this cell":                              "static-sf=7 radius=1km",
		"no member is reachable: even SF12 needs an SNR of -14":   "reference-loss=150",
		"the fixed SF that carries more reaches only":             "churn=true runs=4",
		"If every flip lost its packets, per-link would carry 3.": "churn=true runs=20",
		"The published study advises per-cell first":              "members=5",
	} {
		var values question.Values
		for flag := range strings.FieldsSeq(flags) {
			key, text, _ := strings.Cut(flag, "=")
			values = values.With(key, text)
		}
		result, err := question.Ask(t.Context(), New, values, shell)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(result.Value().Summary, " "); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestAnyInputsGiveConsistentFiniteResults(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		q := New().(*asking)
		for _, in := range slices.Concat(q.cellInputs(), q.churnInputs(), q.overheadInputs(), q.frameInputs(), q.linkInputs()) {
			texts := []string{in.Default, "true", "0", "1", "-30", "30", "150", "255", "1000", model.FormatNumber(in.Slider.Max)}
			_ = in.Set(nil, texts[random.IntN(len(texts))]) // a refused value leaves the default
		}
		setup := capacity.Setup{Inputs: q.in}
		setup.Members, setup.Ticks, setup.Draws, setup.Runs = 1+setup.Members%100, 2+setup.Ticks%20, 1, 2
		s, err := setup.Study(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		a := finding{Study: s}.describe()
		_, err = json.Marshal(a.JSON(answer.Outcome{}))
		if text := fmt.Sprint(a.Summary, a.Sections); err != nil || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Fatal(err, text)
		}
		rules := s.Result.Rules
		beatsOracle := rules[capacity.Static].PPS.Mean > rules[capacity.Oracle].PPS.Mean*(1+1e-9) && !setup.Overhead
		if rules[capacity.PerCell].Reach.Mean != rules[capacity.PerLink].Reach.Mean || beatsOracle {
			t.Fatalf("the rules contradict each other: %+v", rules)
		}
		for rule, frame := range s.Superframes() {
			pps := 1000 * float64(frame.Packets()) / max(frame.LengthMS(), 1e-9)
			if !setup.Churn && math.Abs(pps-rules[rule].PPS.Mean) > 1e-9*pps {
				t.Fatalf("the superframe of %v carries %v, and the rule %v", capacity.Rule(rule), pps, rules[rule].PPS.Mean)
			}
		}
	}
}
