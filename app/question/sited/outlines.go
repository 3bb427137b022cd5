package sited

import (
	"path/filepath"
	"slices"
	"strings"

	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/covering"
	"meshplan/storage/importer"
)

var trackExtensions = []string{".gpx", ".kml", ".kmz", ".geojson", ".json"}

// Outlines is the codec of an area or a route of the scene, or of the routes in a file. It offers those with
// some purposes.
func Outlines(kind model.Kind, purposes ...model.AreaPurpose) model.Codec[[]model.Area] {
	return model.Codec[[]model.Area]{
		Kind: kind, OfScene: true,
		Format: func([]model.Area) string { return "" },
		Parse: func(scene *model.Scene, name string) ([]model.Area, error) {
			index, err := area.Find(scene, name)
			switch {
			case err != nil && slices.Contains(trackExtensions, strings.ToLower(filepath.Ext(name))):
				return importer.LoadRoutes(name)
			case err != nil:
				return nil, err
			case kind == model.RouteKind && scene.Areas[index].Purpose != model.Route:
				return nil, i18n.Errorf("%s is an area, not a route", area.Label(scene, index))
			}
			return scene.Areas[index : index+1], nil
		},
		Choices: func(scene *model.Scene) (choices []model.Choice) {
			const mostOffered = 100
			for i, a := range scene.Areas {
				if slices.Contains(purposes, a.Purpose) && len(choices) < mostOffered {
					choices = append(choices, model.Choice{Value: area.Key(scene, i), Label: area.Label(scene, i)})
				}
			}
			return choices
		},
	}
}

// Handheld is the inputs that say what is to be served.
func Handheld(h *covering.Handheld) []question.Input {
	return []question.Input{{
		Key: "rx-margin", Label: i18n.T("Handheld margin"), Unit: i18n.T("dB"),
		Help:  i18n.T("the margin that a handheld needs, in dB"),
		Value: question.Bind(&h.MarginDB, Margin),
	}, {
		Key: "rx-height", Label: i18n.T("Handheld height"),
		Help:  i18n.T("the handheld's height above the ground"),
		Value: question.Bind(&h.HeightM, model.AnyLength),
	}, HandheldDevice(&h.Device), {
		Key: "reach", Label: i18n.T("Must reach"), Empty: i18n.T("The largest group of nodes"),
		Help:  i18n.T("count only the nodes that are joined to this one; unless given, those of the largest group nearby"),
		Value: question.Bind(&h.Partner, model.PlacedNode),
	}}
}

// HandheldDevice is the input that gives the handheld a device.
func HandheldDevice(device *string) question.Input {
	return question.Input{
		Key: "rx-device", Label: i18n.T("Handheld device"), Empty: i18n.T("Typical, with 0 dBi"),
		Help:  i18n.T("the handheld's device, with its own power and antenna; unless given, a typical one with 0 dBi"),
		Value: question.Bind(device, model.DeviceName),
	}
}
