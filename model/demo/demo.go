// Package demo is the scene that the program opens with, on the terrain that is built in.
package demo

import (
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Scene returns the demo.
func Scene() *model.Scene {
	s := model.NewScene()
	s.Name, s.Region = i18n.T("Demo: Cumberland Mountains"), lora.US
	return s
}
