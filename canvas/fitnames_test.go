package canvas

import (
	"image"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
)

func TestALongNameHasRoomBesideTheOutermostNode(t *testing.T) {
	west, east := model.NewNode(10, "The apiary beyond the wood"), model.NewNode(11, "E")
	west.Position, east.Position = model.Some(geo.At(50, 10)), model.Some(geo.At(50, 11))
	camera := Camera{Size: image.Pt(800, 600), Scale: 1}.FittedWithNames([]*model.Node{west, east})
	roomPx, namePx := camera.Pixel(west.Position.Value).X, float64(Light.nameStyle(west, 1).Size(nameOf(west)).X)
	if roomPx < namePx+10 || roomPx > namePx+20 {
		t.Errorf("%.0f pixels of room for a name of %.0f", roomPx, namePx)
	}
}
