package elevation

import (
	"cmp"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/landcover"
)

// The short credits, which fit the corner of a map. Scenes hold them, so they never change.
const (
	terrariumCredit  = "Mapzen Terrain Tiles (USGS, NOAA, ArcticDEM and others)"
	copernicusCredit = "Copernicus DEM © DLR, Airbus; EU and ESA"
)

// notices is the wording that each provider requires, by its short credit.
var notices = map[string]string{
	terrariumCredit: "Mapzen Terrain Tiles: " + strings.Join([]string{
		"ArcticDEM terrain data DEM(s) were created from DigitalGlobe, Inc., imagery and funded under " +
			"National Science Foundation awards 1043681, 1559691, and 1542736",
		"Australia terrain data © Commonwealth of Australia (Geoscience Australia) 2017",
		"Austria terrain data © offene Daten Österreichs – Digitales Geländemodell (DGM) Österreich",
		"Canada terrain data contains information licensed under the Open Government Licence – Canada",
		"Europe terrain data produced using Copernicus data and information funded by the European Union - EU-DEM layers",
		"Global ETOPO1 terrain data U.S. National Oceanic and Atmospheric Administration",
		"Mexico terrain data source: INEGI, Continental relief, 2016",
		"New Zealand terrain data Copyright 2011 Crown copyright (c) Land Information New Zealand and " +
			"the New Zealand Government (All rights reserved)",
		"Norway terrain data © Kartverket",
		"United Kingdom terrain data © Environment Agency copyright and/or database right 2015. All rights reserved",
		"United States 3DEP (formerly NED) and global GMTED2010 and SRTM terrain data courtesy of the U.S. Geological Survey",
	}, "; "),
	copernicusCredit: "Copernicus DEM: © DLR e.V. 2010-2014 and © Airbus Defence and Space GmbH 2014-2018 " +
		"provided under COPERNICUS by the European Union and ESA; all rights reserved",
	landcover.Credit: "© ESA WorldCover project 2021 / Contains modified Copernicus Sentinel data (2021) " +
		"processed by ESA WorldCover consortium",
}

// Notice returns a credit in the full wording that its provider requires, for wherever there is room.
func Notice(credit string) string { return cmp.Or(notices[credit], credit) }

// Notices returns a line for each source of the ground, which says what it gave.
func Notices(credits terrain.Credits) (lines []string) {
	for _, credit := range credits.Heights {
		lines = append(lines, i18n.T("Terrain: %s", Notice(credit)))
	}
	for _, credit := range credits.Cover {
		lines = append(lines, i18n.T("Land cover: %s", Notice(credit)))
	}
	return lines
}
