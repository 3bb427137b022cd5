package cli

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model/i18n"
	"meshplan/storage/basemap"
	"meshplan/storage/cause"
	"meshplan/storage/elevation"
	"meshplan/storage/tiles"
)

func newBasemapCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "basemap", Short: i18n.T("Add, list and delete maps")}
	cmd.AddCommand(newBasemapAddCommand(s), &cobra.Command{
		Use:   "list",
		Short: i18n.T("List the basemaps"),
		RunE:  func(*cobra.Command, []string) error { return s.printBasemaps(s.basemaps().List()...) },
	}, &cobra.Command{
		Use:   "remove NAME",
		Short: i18n.T("Delete a basemap and its cached tiles"),
		Long:  i18n.T("OpenStreetMap is built in, and loses only its cached tiles."),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := s.basemaps().Remove(args[0]); err != nil {
				return err
			}
			return s.printBasemaps(s.basemaps().List()...)
		},
	})
	return cmd
}

func (s *session) basemaps() basemap.Library { return s.workspace.Basemaps(s.preferences) }

func newBasemapAddCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add FILE|URL",
		Short: i18n.T("Add a map in MBTiles or PMTiles, or a tile server's address"),
		Long: i18n.T("Vector maps (Protomaps, OpenMapTiles or Shortbread) all serve together, and give land cover too. A raster map or a server is chosen in the window.") +
			" " + i18n.T("A server is asked only for the tiles that you look at in the window."),
		Example: "meshplan basemap add andorra.pmtiles\n" +
			"meshplan basemap add 'https://tiles.example.org/{z}/{x}/{y}.png' --name Topo --attribution '© Example'",
	}
	name := cmd.Flags().String("name", "", i18n.T("what to call the basemap"))
	attribution := cmd.Flags().String("attribution", "", i18n.T("the credit that the server's terms ask for"))
	maxZoom := countFlag(cmd, "max-zoom", strconv.Itoa(basemap.DefaultMaxZoom), 1, tiles.MaxZoom, i18n.T("the server's last zoom level"))
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		var added basemap.Entry
		if strings.Contains(args[0], "://") || strings.Contains(args[0], "{z}") {
			added, err = s.basemaps().AddAddress(*name, basemap.Web{Address: args[0], Attribution: *attribution, MaxZoom: *maxZoom})
		} else {
			added, err = s.basemaps().AddFile(s.ctx, args[0], *name, s.progress(i18n.T("Adding a basemap")))
		}
		if err != nil {
			return err
		}
		if added.Damage != nil {
			s.warn(added.Warning())
		}
		return s.printBasemaps(added)
	}
	return cmd
}

type listedBasemap struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Vector bool   `json:"vector"`
	basemap.Web
	Bounds *listedArea `json:"bounds"`
	Bytes  int64       `json:"bytes"`
	Path   string      `json:"path"`
	Error  string      `json:"error,omitempty"`
}

func (s *session) printBasemaps(entries ...basemap.Entry) error {
	listed := make([]listedBasemap, len(entries))
	table := answer.Titled(i18n.T("Name"), i18n.T("Format"), i18n.T("Size"), i18n.T("Attribution"), i18n.T("Location"))
	for i, e := range entries {
		listed[i] = listedBasemap{
			Name: e.Name, Kind: string(e.Kind), Vector: e.Vector, Web: e.Web,
			Bounds: listArea(e.Bound), Bytes: e.Bytes, Path: e.Path,
		}
		if e.Err != nil {
			listed[i].Error = cause.Text(e.Err)
		}
		table.Add(answer.Words(e.Name), answer.Words(e.Format()), sizeCell(e.Bytes),
			answer.Words(cmp.Or(listed[i].Error, e.Attribution)), answer.Words(cmp.Or(e.Address, e.Path)))
	}
	return s.result(map[string][]listedBasemap{"basemaps": listed}, func() { s.printTable(table) })
}

func sizeCell(bytes int64) answer.Cell {
	return answer.Figure(float64(bytes), elevation.FormatBytes(bytes))
}
