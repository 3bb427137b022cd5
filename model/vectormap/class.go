package vectormap

import (
	"strings"
	"sync"
)

// Class is what a feature is.
type Class uint8

// The classes. Areas overlap, and are listed in the order in which they cover each other.
const (
	Farmland Class = iota + 1
	Grass
	Scrub
	Wetland
	Rock
	Sand
	Residential
	Industrial // shops and garages too
	Park       // gardens, allotments and cemeteries too
	Forest
	Ice
	Sea
	Lake // wide rivers too
	Building

	Stream // ditches too
	River
	Border  // of a country
	Footway // in a town or a park; steps and cycleways too
	Path
	Track
	Service // driveways and pedestrian streets
	Street
	Rail
	Runway
	Secondary // tertiary roads too
	Primary
	Motorway // trunk roads too
	Lift     // cable cars and ski lifts

	// RoadName and WaterName only carry a name, along a line or at a point. Roads and rivers may carry their own.
	RoadName
	WaterName
	Tower
	Peak
	Locality // a named spot where few people live, or none
	Hamlet
	Suburb
	Village
	Town
	City
	Country

	// Classes is one more than the last class.
	Classes
)

const (
	land   = "landuse landcover land"
	roads  = "roads transportation streets"
	places = "places place place_labels"
	peaks  = "pois mountain_peak"
)

// table gives the class of each kind of feature in each layer. "grass/heath" is the kind grass with the detail
// heath, and wins over "grass", which wins over "*". Class 0 leaves a feature out.
var table = []struct {
	class         Class
	shape         Shape
	layers, kinds string
}{
	{Farmland, Area, land, "farmland orchard vineyard plant_nursery"},
	{Grass, Area, land, "grass grassland meadow"},
	{Scrub, Area, land, "scrub heath grass/scrub grass/heath"},
	{Wetland, Area, land, "wetland swamp bog string_bog marsh wet_meadow"},
	{Rock, Area, land, "rock bare_rock scree shingle barren quarry"},
	{Sand, Area, land, "sand beach"},
	{Residential, Area, land, "residential urban_area farmyard"},
	{Industrial, Area, land, "commercial industrial retail garages railway"},
	{Park, Area, land, `park garden cemetery grave_yard allotments village_green recreation_ground golf_course pitch
		grass/park grass/garden grass/allotments farmland/allotments grass/village_green grass/recreation_ground
		grass/golf_course`},
	{Forest, Area, land, "forest wood"},
	{Ice, Area, land + " water_polygons", "ice glacier"},
	{Sea, Area, "water", "ocean sea"},
	{Sea, Area, "ocean", "*"},
	{Lake, Area, "water water_polygons", "*"},
	{0, Area, "water", "swimming_pool"},
	{Building, Area, "building buildings", "*"},

	{Stream, Line, "water waterway water_lines", "stream ditch drain"},
	{River, Line, "water waterway water_lines", "river canal"},
	{Border, Line, "boundaries boundary", "country 2"},
	{Footway, Line, roads, "footway cycleway steps path/footway path/cycleway path/steps"},
	{Path, Line, roads, "path bridleway"},
	{0, Line, roads, "path/sidewalk path/crossing path/corridor path/platform"},
	{Track, Line, roads, "track path/track"},
	{Service, Line, roads, "service pedestrian minor_road/service path/pedestrian"},
	{Street, Line, roads, "minor minor_road residential unclassified living_street busway"},
	{Rail, Line, roads, "rail narrow_gauge"},
	{0, Line, roads, "rail/subway rail/tram rail/disused rail/abandoned"},
	{Runway, Line, roads + " aeroway", "runway aeroway/runway"},
	{Secondary, Line, roads, "secondary tertiary major_road medium_road"},
	{Primary, Line, roads, "primary major_road/primary major_road/primary_link"},
	{Motorway, Line, roads, "motorway trunk highway major_road/trunk major_road/trunk_link"},
	{Lift, Line, roads, "aerialway"},
	{Lift, Line, "aerialways", "*"},

	{RoadName, Line, "transportation_name street_labels", `motorway trunk primary secondary tertiary minor residential
		unclassified living_street pedestrian`},
	{WaterName, Line, "water_name water_lines_labels", "*"},
	{WaterName, Spot, "water water_name water_polygons_labels", "*"},
	{0, Spot, "water water_name", "swimming_pool fountain"},
	{Tower, Spot, "pois", "tower mast communications_tower"},
	{Peak, Spot, peaks, "peak volcano"},
	{Locality, Spot, places, "locality farm isolated_dwelling island"},
	{Hamlet, Spot, places, "hamlet allotments locality/hamlet locality/allotments"},
	{Suburb, Spot, places, "suburb quarter neighbourhood macrohood"},
	{Village, Spot, places, "village locality/village"},
	{Town, Spot, places, "town locality/town"},
	{City, Spot, places, "city capital state_capital locality/city"},
	{Country, Spot, places, "country"},
}

// otherLayers are those of the three schemas that hold nothing that is drawn.
const otherLayers = `earth transit park housenumber poi aerodrome_label addresses boundary_labels bridges dam_lines
	dam_polygons ferries pier_lines pier_polygons public_transport sites street_labels_points street_polygons
	streets_polygons_labels`

type kind struct {
	shape        Shape
	name, detail string
}

// layerClasses is one layer's part of the table.
type layerClasses map[kind]Class

var classesByLayer = sync.OnceValue(func() map[string]layerClasses {
	layers := map[string]layerClasses{}
	for layer := range strings.FieldsSeq(otherLayers) {
		layers[layer] = nil
	}
	for _, row := range table {
		for layer := range strings.FieldsSeq(row.layers) {
			if layers[layer] == nil {
				layers[layer] = layerClasses{}
			}
			for word := range strings.FieldsSeq(row.kinds) {
				name, detail, _ := strings.Cut(word, "/")
				layers[layer][kind{row.shape, name, detail}] = row.class
			}
		}
	}
	return layers
})

func (l layerClasses) of(k kind) Class {
	for _, key := range [...]kind{k, {shape: k.shape, name: k.name}, {shape: k.shape, name: "*"}} {
		if class, found := l[key]; found {
			return class
		}
	}
	return 0
}
