package importer

import (
	"path/filepath"

	"meshplan/model"
	"meshplan/model/i18n"
)

// LoadRoutes reads the routes and tracks in a file.
func LoadRoutes(name string) (routes []model.Area, err error) {
	source := Source{Name: filepath.Base(name)}
	if source.data, err = readFile(name); err != nil {
		return nil, i18n.Errorf("%s: %v", source.Name, err)
	}
	b, err := source.Read("")
	if err != nil {
		return nil, err
	}
	for _, a := range b.Areas {
		if a.Purpose == model.Some(model.Route) {
			routes = append(routes, model.Area{Name: cleanText(a.Name), Purpose: model.Route, Outline: a.Outline})
		}
	}
	if len(routes) == 0 && len(b.Skipped) > 0 {
		return nil, i18n.Errorf("%s: %v", source.Name, b.Skipped[0].Why)
	}
	if len(routes) == 0 {
		return nil, i18n.Errorf("%s has no track or route", source.Name)
	}
	return routes, nil
}
