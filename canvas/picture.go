package canvas

import (
	"context"
	"image"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
)

// Picture draws a view whole, with no display. If something is left out of the ground, a note on it says why.
func Picture(ctx context.Context, v View) (*image.RGBA, error) {
	if v.Ground == nil {
		v.Ground = ground.ForPaper(ground.Sources{})
	}
	c := NewComposer(NewTiles(nil))
	if err := c.tiles.load(ctx, v.Camera, v.Ground); err != nil {
		return nil, err
	}
	for _, tile := range c.tiles.cache.Values() {
		if tile.Problem != nil {
			v.Notes = append(slices.Clip(v.Notes), tile.Problem.Error())
			break
		}
	}
	// The first frame finds how much the legend hides. A picture cannot be panned to see the rest of a name.
	c.Compose(&v)
	c.nameRoom = v.Camera.screen()
	c.nameRoom.Max.Y -= c.legend.size.Y + int(float64(max(len(c.credits)+len(v.Notes), 2))*1.5*creditUnits*v.Camera.Scale)
	c.still = nil
	frame, _ := c.Compose(&v)
	img := image.NewRGBA(v.Camera.screen())
	new(draw.Painter).Render(frame, img)
	return img, nil
}
