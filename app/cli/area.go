package cli

import (
	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
)

func newAreaCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "area", Short: i18n.T("List and edit routes, areas to cover, permitted sites and no-go areas")}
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
		Long:    i18n.T("Give --at for each corner in turn, or once for a single permitted or no-go site. With --purpose route, give it for each point of the way. Polygons and tracks in files come in through import."),
		Example: "meshplan area add hills.meshplan Valley --at 36.55,-84.30 --at 36.55,-84.20 --at 36.65,-84.25",
	}
	var corners []string
	parsedFlag(cmd, "at", positionKind, "", i18n.T("a corner"), func(text string) (string, error) {
		corners = append(corners, text)
		return checkPosition(text)
	})
	requireFlags(cmd, "at")
	purpose := valueFlag(cmd, "purpose", model.AreaPurposes, i18n.T("what the area is for; to be covered unless given"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		added := model.Area{Purpose: purpose.Or(model.CoverArea)}
		if len(args) > 1 {
			added.Name = args[1]
		}
		return s.printAreas(s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) {
			for _, text := range corners {
				corner, err := s.locate("at", text, scene)
				if err != nil {
					return nil, err
				}
				added.Outline = append(added.Outline, corner.At)
			}
			return area.Put(scene, len(scene.Areas), added)
		}))
	}
	return cmd
}

func newAreaSetCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "set SCENE AREA", Short: i18n.T("Rename an area, or change what it is for")}
	name := parsedFlag(cmd, "name", "TEXT", "", i18n.T("the new name"), func(text string) (model.Opt[string], error) { return model.Some(text), nil })
	purpose := valueFlag(cmd, "purpose", model.AreaPurposes, i18n.T("the new purpose"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return s.printAreas(s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) {
			index, err := area.Find(scene, args[1])
			if err != nil {
				return nil, err
			}
			changed := scene.Areas[index]
			changed.Name, changed.Purpose = name.Or(changed.Name), purpose.Or(changed.Purpose)
			return area.Put(scene, index, changed)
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
				return area.Remove(scene, indexes...), err
			}))
		},
	}
}

func findAreas(scene *model.Scene, names []string) (indexes []int, err error) {
	indexes = make([]int, len(names))
	for i, name := range names {
		if indexes[i], err = area.Find(scene, name); err != nil {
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
	LengthM float64     `json:"length_m,omitempty"` // of a route
	Outline []orb.Point `json:"outline"`            // longitude first, as in GeoJSON
}

// printAreas lists the areas of a scene, unless it could not be had.
func (s *session) printAreas(scene *model.Scene, err error) error {
	if err != nil {
		return err
	}
	table := answer.Table{Columns: []answer.Column{
		{Title: "#"}, {Title: i18n.T("Name")}, {Title: i18n.T("Purpose")}, {Title: i18n.T("Size")},
	}}
	areas := make([]listedOutline, len(scene.Areas))
	for i, a := range scene.Areas {
		name := area.Label(scene, i)
		areas[i] = listedOutline{
			Name: name, Purpose: a.Purpose.String(), Outline: a.Outline,
			AreaKm2: answer.FourPlaces(area.Km2(a)), LengthM: answer.FourPlaces(area.LengthM(a)),
		}
		table.Add(sited.Number(i), answer.Words(name), answer.Words(a.Purpose.Label().String()), sited.AreaSize(a))
	}
	return s.result(map[string][]listedOutline{"areas": areas}, func() {
		if len(areas) > 0 {
			s.print(alignTable(table)...)
		} else {
			s.print(i18n.T("The scene has no areas."))
		}
	})
}
