package saturate

import (
	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

func describe(s *whatif.Saturation) *answer.Answer {
	today, full := s.Baseline, s.Saturated()
	return &answer.Answer{
		Summary: []string{
			headline(s),
			i18n.T("Saturated means that the channel at the busiest node is in use %s of the time; today it is %s.",
				i18n.Percent(s.Limit), simulated.Mean(today, study.PeakUtilisation)),
			i18n.T("Delivery is %s today, and would be %s with %d nodes.",
				simulated.Mean(today, s.Delivery), simulated.Mean(full, s.Delivery), full.Size()) + " " + simulated.DeliveryHelp(),
		},
		Warnings: simulated.Doubts(today, full),
		Assumptions: []string{
			i18n.T("The added nodes are clients near today's nodes, with the same equipment and as much chat each. They were placed in %d random ways.",
				whatif.Layouts),
			simulated.Conditions(today.Options),
		},
		Sections: []answer.Section{{Table: sizes(s)}, answer.Calculated()},
		Explain: func(int) answer.Evidence {
			return answer.Evidence{
				Pictures: []answer.Picture{{Name: i18n.T("Plots"), Picture: plots(s)}},
				Overlay:  crowd(s),
			}
		},
		JSON: func(outcome answer.Outcome) any { return list(s, outcome) },
	}
}

func headline(s *whatif.Saturation) string {
	today, full := s.Baseline, s.Saturated()
	switch {
	case full.Mean(study.PeakUtilisation) < s.Limit:
		return i18n.T("The mesh does not saturate even with %d nodes, the most that were tried.", full.Size())
	case !s.Nodes.Set:
		return i18n.T("The channel is saturated even with two nodes: look at the background load and the chat.")
	case today.Mean(study.PeakUtilisation) >= s.Limit:
		return i18n.T("The mesh is saturated already. It has room for about %s nodes, and there are %d.", s.Nodes.Value.Format(0), today.Size())
	}
	return i18n.T("The mesh saturates at about %s nodes. It has %d today.", s.Nodes.Value.Format(0), today.Size())
}

func sizes(s *whatif.Saturation) answer.Table {
	delivery, latency, utilisation := simulated.Columns()
	t := answer.Table{Name: i18n.T("Table"), Columns: []answer.Column{{Title: i18n.T("Nodes")}, delivery, latency, utilisation}}
	for _, o := range s.Sizes {
		count := float64(o.Size())
		size := answer.Figure(count, i18n.Number(count, 0))
		if o == s.Baseline {
			size.Text = i18n.T("%d, today", o.Size())
		}
		t.Add(size, simulated.Cell(o, s.Delivery), simulated.Cell(o, study.MedianLatency), simulated.Cell(o, study.PeakUtilisation))
	}
	return t
}

type listing struct {
	SaturatesAt *stats.Estimate `json:"saturates_at"`
	Nodes       int             `json:"nodes"`
	Sizes       []listedSize    `json:"sizes"`
	answer.Outcome
}

type listedSize struct {
	Nodes int `json:"nodes"`
	simulated.Figures
}

func list(s *whatif.Saturation, outcome answer.Outcome) listing {
	listSize := func(o *whatif.Outcome) listedSize {
		return listedSize{Nodes: o.Size(), Figures: simulated.ListFigures(s.Lab, o)}
	}
	return listing{SaturatesAt: answer.OrNull(s.Nodes), Nodes: s.Baseline.Size(), Sizes: answer.Each(s.Sizes, listSize), Outcome: outcome}
}
