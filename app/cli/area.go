package cli

import (
	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
)

func newAreaCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "area", Short: i18n.T("List and edit areas to cover, permitted sites and no-go areas")}
	cmd.AddCommand(newAreaListCommand(s), newAreaAddCommand(s), newAreaSetCommand(s), newAreaRemoveCommand(s))
	return cmd
}

func newAreaListCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "list SCENE",
		Short: i18n.T("List the areas"),
		RunE:  func(_ *cobra.Command, args []string) error { return s.printAreas(s.load(args[0])) },
	}
}

func newAreaAddCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "add SCENE [NAME]",
		Short:   i18n.T("Add an area"),
		Long:    i18n.T("Give --at for each corner in turn, or once for a single permitted or no-go site. Polygons in GeoJSON and KML files come in through import."),
		Example: "meshplan area add hills.meshplan Valley --at 36.55,-84.30 --at 36.55,-84.20 --at 36.65,-84.25",
	}
	var outline []orb.Point
	parsedFlag(cmd, "at", "LAT,LON", "", i18n.T("a corner"), func(text string) (orb.Point, error) {
		corner, err := geo.Parse(text)
		outline = append(outline, corner)
		return corner, err
	})
	requireFlags(cmd, "at")
	purpose := valueFlag(cmd, "purpose", model.AreaPurposes, i18n.T("what the area is for; to be covered unless given"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		area := model.Area{Purpose: purpose.Or(model.CoverArea), Outline: outline}
		if len(args) > 1 {
			area.Name = args[1]
		}
		return s.printAreas(s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) { return siting.PutArea(scene, len(scene.Areas), area) }))
	}
	return cmd
}

func newAreaSetCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "set SCENE AREA", Short: i18n.T("Rename an area, or change what it is for")}
	name := parsedFlag(cmd, "name", "TEXT", "", i18n.T("the new name"), func(text string) (model.Opt[string], error) { return model.Some(text), nil })
	purpose := valueFlag(cmd, "purpose", model.AreaPurposes, i18n.T("the new purpose"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return s.printAreas(s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) {
			index, err := siting.FindArea(scene, args[1])
			if err != nil {
				return nil, err
			}
			area := scene.Areas[index]
			area.Name, area.Purpose = name.Or(area.Name), purpose.Or(area.Purpose)
			return siting.PutArea(scene, index, area)
		}))
	}
	return cmd
}

func newAreaRemoveCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "remove SCENE AREA...",
		Short: i18n.T("Remove areas, by name or number"),
		RunE: func(_ *cobra.Command, args []string) error {
			return s.printAreas(s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) {
				indexes, err := findAreas(scene, args[1:])
				return siting.RemoveAreas(scene, indexes...), err
			}))
		},
	}
}

func findAreas(scene *model.Scene, names []string) (indexes []int, err error) {
	indexes = make([]int, len(names))
	for i, name := range names {
		if indexes[i], err = siting.FindArea(scene, name); err != nil {
			return nil, err
		}
	}
	return indexes, nil
}

// listedOutline is the JSON of an area.
type listedOutline struct {
	Name    string      `json:"name"`
	Purpose string      `json:"purpose"`
	AreaKm2 float64     `json:"area_km2"`
	Outline []orb.Point `json:"outline"` // longitude first, as in GeoJSON
}

// printAreas lists the areas of a scene, unless it could not be had.
func (s *session) printAreas(scene *model.Scene, err error) error {
	if err != nil {
		return err
	}
	areas := make([]listedOutline, len(scene.Areas))
	for i, a := range scene.Areas {
		areas[i] = listedOutline{siting.AreaLabel(scene, i), a.Purpose.String(), fourPlaces(siting.AreaKm2(a)), a.Outline}
	}
	return s.result(map[string][]listedOutline{"areas": areas}, func() {
		if table := siting.AreaTable(scene); len(areas) > 0 {
			s.printTable(table.Header, table.Rows)
		} else {
			s.print(i18n.T("The scene has no areas."))
		}
	})
}
