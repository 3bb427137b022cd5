// Package mappicture draws the map for a file or for paper, with no display.
package mappicture

import (
	"context"
	"image"
	"image/png"
	"io"
	"slices"

	"meshplan/app/linkwords"
	"meshplan/canvas"
	"meshplan/canvas/ground"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/safefile"
)

// Overview shows the nodes that are on or, if there are none, all that have a position.
func Overview(table *link.Table, m *ground.Map, size image.Point, scale float64) (*canvas.View, error) {
	nodes := table.Scene.Active()
	if len(nodes) == 0 {
		nodes = slices.DeleteFunc(slices.Clone(table.Scene.Nodes), func(n *model.Node) bool { return !n.Position.Set })
	}
	if len(nodes) == 0 {
		return nil, i18n.Errorf("no node has a position, so there is no map to draw")
	}
	camera := canvas.Camera{Size: size, Scale: scale}.FittedWithNames(nodes)
	links := canvas.NewLinks(table)
	return &canvas.View{
		Camera: camera, Ground: m, Links: links,
		Still: &canvas.Still{Theme: canvas.Light, Scene: table.Scene, Links: links},
	}, nil
}

// AddPlan puts a scene's areas, routes and statuses on a view, as the window has them.
func AddPlan(view *canvas.View, scene *model.Scene) {
	view.Add(sitingplot.Areas(scene.Areas, canvas.Light))
	view.Add(sitingplot.Statuses(scene.Nodes, canvas.Light))
}

// Save writes a view as a PNG. The table's caveats go into the picture, since it travels alone.
func Save(ctx context.Context, path string, view canvas.View, table *link.Table) error {
	caveats := linkwords.Caveats(table)
	slices.Reverse(caveats) // notes are stacked upwards
	view.Notes = slices.Concat(view.Notes, caveats)
	img, err := canvas.Picture(ctx, view)
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return png.Encode(w, img) })
}
