package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/placewords"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/storage/cause"
)

type listedPlace struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Lat     float64  `json:"lat"`
	Lon     float64  `json:"lon"`
	Region  string   `json:"region"`
	HeightM *float64 `json:"height_m"`
}

func listPlace(m places.Match) listedPlace {
	heightM := model.Opt[float64]{Value: answer.FourPlaces(m.HeightM), Set: m.HeightM > 0}
	return listedPlace{
		Name: placewords.Name(m.Place), Kind: placewords.KindKey(m.Place), Lat: m.At.Lat(), Lon: m.At.Lon(),
		Region: placewords.Region(m.Place), HeightM: answer.OrNull(heightM),
	}
}

func newPlacesCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "places QUERY [SCENE]",
		Short: i18n.T("Find towns, villages and peaks by name"),
		Long:  i18n.T("Searches the built-in list of the world's towns, and the stored maps. Case and accents do not matter, and a region or a country may follow a comma. If a scene is named, its packed maps count too, and places near it come first."),
		Example: "meshplan places Bayreuth\n" +
			"meshplan places \"Paris, Texas\"\n" +
			"meshplan places jell hills.meshplan",
	}
	most := countFlag(cmd, "limit", "10", 1, 100, i18n.T("list at most so many"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scene, err := s.loadIfNamed(args[1:])
		if err != nil {
			return err
		}
		if _, err := s.workspace.Maps(scene); err != nil {
			s.warn(cause.Text(err))
		}
		finder := s.workspace.Places(scene)
		found, err := finder.Search(s.ctx, places.Query{Text: args[0], Focus: places.Focus(scene), Most: *most})
		if err != nil {
			return err
		}
		listed := struct {
			Places []listedPlace `json:"places"`
			Credit string        `json:"credit"`
		}{answer.Each(found, listPlace), placewords.Credits(finder.Maps())}
		return s.result(listed, func() {
			if len(found) == 0 {
				s.print(i18n.T("Nothing was found. Villages and peaks come with the area's map: see meshplan download."))
				return
			}
			s.printPlaces(found, scene)
			s.print("", listed.Credit)
		})
	}
	return cmd
}

func (s *session) printPlaces(found []places.Match, scene *model.Scene) {
	header, focus := []string{i18n.T("Name"), i18n.T("Kind"), i18n.T("Where"), i18n.T("Position")}, places.Focus(scene)
	if focus.Set {
		header = append(header, i18n.T("Distance"))
	}
	table := answer.Titled(header...)
	for _, m := range found {
		words := []string{placewords.Name(m.Place), placewords.Kind(m.Place), placewords.Region(m.Place), geo.Format(m.At)}
		row := answer.Each(words, answer.Words)
		if focus.Set {
			distanceM := geo.DistanceM(focus.Value, m.At)
			row = append(row, answer.Figure(distanceM, placewords.About(distanceM)))
		}
		table.Add(row...)
	}
	s.printTable(table)
}

// loadIfNamed reads the scene that is the first of some arguments, or with none returns an empty one.
func (s *session) loadIfNamed(args []string) (*model.Scene, error) {
	if len(args) == 0 {
		return model.NewScene(), nil
	}
	return s.load(args[0])
}

const positionKind = "LAT,LON|PLACE"

// positionFlag takes coordinates or a place's name. Give its text to locate, once the scene is known.
func positionFlag(cmd *cobra.Command, name, usage string) *string {
	return parsedFlag(cmd, name, positionKind, "", usage, checkPosition)
}

func checkPosition(text string) (_ string, err error) {
	if !placewords.IsName(text) {
		_, err = geo.Parse(text)
	}
	return text, err
}

// locate reads the value of a flag as a position, and says which place a name was taken for.
func (s *session) locate(flag, text string, scene *model.Scene) (placewords.Position, error) {
	position, err := placewords.Parse(s.ctx, s.workspace.Places(scene), text, places.Focus(scene))
	if err != nil {
		return position, i18n.Errorf("--%s: %v", flag, err)
	}
	if position.Place.Set {
		fmt.Fprintln(s.stderr, model.OneLine(placewords.Taken(position.Place.Value)))
	}
	return position, nil
}
