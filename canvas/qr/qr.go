// Package qr draws QR codes.
package qr

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/boombuler/barcode/qr"
)

// quietModules is the white border that readers need (ISO/IEC 18004).
const quietModules = 4

// Draw returns the code of a text, black on white, with so many pixels to a module.
func Draw(text string, modulePx int) (*image.Gray, error) {
	code, err := qr.Encode(text, qr.M, qr.Unicode)
	if err != nil {
		return nil, err
	}
	modules := code.Bounds().Dx()
	sidePx := (modules + 2*quietModules) * modulePx
	img := image.NewGray(image.Rect(0, 0, sidePx, sidePx))
	draw.Draw(img, img.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	for y := range modules {
		for x := range modules {
			corner := image.Pt(x+quietModules, y+quietModules).Mul(modulePx)
			module := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(modulePx, modulePx))}
			draw.Draw(img, module, image.NewUniform(code.At(x, y)), image.Point{}, draw.Src)
		}
	}
	return img, nil
}
