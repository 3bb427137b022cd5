package export

import (
	"io"
	"slices"

	"meshplan/model"
	"meshplan/storage/importer/format"
	"meshplan/storage/sheet"
)

func (d *document) writeCSV(w io.Writer) error {
	if d.Links != nil {
		return sheet.Stream(w, linkKeys, func(yield func([]string) bool) {
			for l := range d.eachLink() {
				if !yield(cells(linkFields(l))) {
					return
				}
			}
		})
	}
	var header []string
	for _, f := range d.nodeRow(new(model.Node)) {
		header = append(header, f.key)
	}
	d.written.Nodes = len(d.Scene.Nodes)
	return sheet.Stream(w, header, func(yield func([]string) bool) {
		for _, n := range d.Scene.Nodes {
			if !yield(cells(d.nodeRow(n))) {
				return
			}
		}
	})
}

// nodeRow puts the coordinates after the name.
func (d *document) nodeRow(n *model.Node) []field {
	lat, lon := field{key: format.LatKey}, field{key: format.LonKey}
	if at := n.Position.Value; n.Position.Set {
		lat, lon = rounded(lat.key, at.Lat(), -1), rounded(lon.key, at.Lon(), -1)
	}
	return slices.Insert(d.nodeFields(n), 1, lat, lon)
}

func cells(fields []field) []string {
	row := make([]string, len(fields))
	for i, f := range fields {
		row[i] = f.text
		if !f.literal {
			row[i] = sheet.Text(f.text)
		}
	}
	return row
}
