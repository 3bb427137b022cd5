package profile

import (
	"cmp"
	"image"
	"strings"

	"meshplan/canvas/chart"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Small is a link's profile as one of several pictures. Where it has little room, it gives up its
// title and legend for one line with its length and margin.
type Small struct{ Link *link.Detail }

// Draw draws the profile.
func (s Small) Draw(view chart.View) (*image.RGBA, chart.Frame) {
	scale := cmp.Or(view.Scale, 1)
	width, height := float64(view.Width)/scale, float64(view.Height)/scale
	if height >= tallFrom || s.Link.Terrain != link.Complete { // only the legend tells assumed ground
		return Plot{Link: s.Link, Titled: true}.Draw(view)
	}
	c := Plot{Link: s.Link}.chart(width, height)
	c.Y.Title = i18n.T("%s, calculated margin %.1f dB", i18n.Distance(s.Link.DistanceM), link.Tenths(s.Link.Weaker().MarginDB))
	for i, mark := range c.Marks {
		switch mark := mark.(type) {
		case chart.Area:
			mark.Name = ""
			c.Marks[i] = mark
		case chart.Note:
			if mark.Side == chart.Below { // the clearance, which is too long for one line
				mark.Text = strings.ReplaceAll(mark.Text, " · ", "\n")
				c.Marks[i] = mark
			}
		case chart.Scatter:
			mark.Name = ""
			c.Marks[i] = mark
		case chart.Line:
			mark.Name = ""
			c.Marks[i] = mark
		}
	}
	return c.Draw(view)
}
