// Package mappicture draws the map for a file or for paper, with no display.
package mappicture

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/safefile"
)

// Overview shows the nodes that are on or, if there are none, all that have a position.
func Overview(table *link.Table, size image.Point, scale float64) (*canvas.View, error) {
	nodes := table.Scene.Active()
	if len(nodes) == 0 {
		nodes = slices.DeleteFunc(slices.Clone(table.Scene.Nodes), func(n *model.Node) bool { return !n.Position.Set })
	}
	if len(nodes) == 0 {
		return nil, i18n.Errorf("no node has a position, so there is no map to draw")
	}
	camera, links := Frame(nodes, size, scale), canvas.NewLinks(table)
	return &canvas.View{
		Camera: camera, Links: links, Credits: canvas.Credits(table.Ground, camera, ""),
		Still: &canvas.Still{Theme: canvas.Light, Scene: table.Scene, Links: links},
	}, nil
}

// Frame returns a camera that shows placed nodes with room for their names on either side: a picture
// cannot be panned to read one that the edge has cut.
func Frame(nodes []*model.Node, size image.Point, scale float64) canvas.Camera {
	const nameSize, markerRoom, widestShare = 12, 12, 0.36
	camera := canvas.Camera{Size: size, Scale: scale}.Fitted(geo.Bound(model.Positions(nodes)))
	name, halfPx, shrink := draw.TextStyle{SizePx: nameSize * scale, Bold: true}, float64(size.X)/2, 1.0
	for _, n := range nodes {
		namePx := min(float64(name.Size(n.Label()).X)+markerRoom*scale, widestShare*float64(size.X))
		shrink = max(shrink, math.Abs(camera.Pixel(n.Position.Value).X-halfPx)/(halfPx-namePx))
	}
	return camera.Zoomed(camera.Zoom-math.Log2(shrink), draw.At(size.Div(2)))
}

// Save writes a view as a PNG. The table's caveats go into the picture, since it travels alone.
func Save(ctx context.Context, path string, view canvas.View, ground canvas.TileSource, table *link.Table) error {
	caveats := table.Caveats()
	slices.Reverse(caveats) // credits are stacked upwards
	view.Credits = slices.Concat(view.Credits, caveats)
	img, err := canvas.Picture(ctx, &view, ground)
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return png.Encode(w, img) })
}
