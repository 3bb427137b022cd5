package simulated

import (
	"meshplan/app/answer"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Columns heads the three figures by which meshes are compared: delivery, latency and peak utilisation.
func Columns() (delivery, latency, utilisation answer.Column) {
	delivery = answer.Column{Title: i18n.T("Delivery"), Help: DeliveryHelp()}
	latency = answer.Column{
		Title: study.Figures[study.MedianLatency].Label.String(), Detail: true,
		Help: i18n.T("Half of all deliveries take less time than this."),
	}
	utilisation = answer.Column{
		Title: i18n.T("Peak channel use"),
		Help:  i18n.T("The share of the time that the channel is in use at the busiest node."),
	}
	return delivery, latency, utilisation
}

// Cell is one figure of an outcome, with its interval.
func Cell(o *whatif.Outcome, f study.Figure) answer.Cell {
	return answer.Interval(o.Estimates[f], study.Figures[f].Format(o.Estimates[f]))
}

// Mean writes a figure of an outcome without its interval.
func Mean(o *whatif.Outcome, f study.Figure) string { return Cell(o, f).Brief() }

// Figures is the JSON of the three figures.
type Figures struct {
	Delivery        *stats.Estimate `json:"delivery"`
	MedianLatencyS  *stats.Estimate `json:"median_latency_s"`
	PeakUtilisation *stats.Estimate `json:"peak_utilisation"`
}

// ListFigures returns the figures of an outcome for JSON.
func ListFigures(lab *whatif.Lab, o *whatif.Outcome) Figures {
	return Figures{
		Delivery:        answer.OrNull(o.Estimates[lab.Delivery]),
		MedianLatencyS:  answer.OrNull(o.Estimates[study.MedianLatency]),
		PeakUtilisation: answer.OrNull(o.Estimates[study.PeakUtilisation]),
	}
}
