package format

import (
	"slices"
	"strings"
	"sync"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// Keys of columns that are no setting. Those that an export writes are in fields.go.
const (
	positionKey      = "position"
	latMinutesKey    = "lat_minutes"
	latSecondsKey    = "lat_seconds"
	latHemisphereKey = "lat_hemisphere"
	lonMinutesKey    = "lon_minutes"
	lonSecondsKey    = "lon_seconds"
	lonHemisphereKey = "lon_hemisphere"
	hemispheresKey   = "hemispheres"
	eastingKey       = "easting"
	northingKey      = "northing"
	zoneKey          = "utm_zone"
	precisionKey     = "precision_bits"
	floorFromZeroKey = "floor_from_0"

	fromKey       = "from"
	senderNameKey = "sender_name"
	senderLatKey  = "sender_lat"
	senderLonKey  = "sender_lon"
	receiverKey   = "receiver"
	rxLatKey      = "rx_lat"
	rxLonKey      = "rx_lon"
	snrKey        = "snr"
	rssiKey       = "rssi"
	dateKey       = "date"
	timeKey       = "time"
	hopStartKey   = "hop_start"
	hopsAwayKey   = "hops_away"
	viaMQTTKey    = "via_mqtt"
	payloadKey    = "payload"

	// These are known so that they are not taken for something else, and so that a radio's own list is recognised.
	altitudeKey  = "altitude"
	lastHeardKey = "last_heard"
	telemetryKey = "telemetry"
)

// term is a meaning with its names, separated by commas. Loose names follow a bar.
type term struct {
	key   string
	label i18n.Msg // empty for a setting, which has its own, and for what no reader takes
	names string
}

// placeTerms come first in a table of nodes.
var placeTerms = []term{
	{LatKey, i18n.Msg("Latitude"), "latitude, широта, шир, breite, breitengrad, latitud, latitudine, широта град | y, n, north"},
	{LonKey, i18n.Msg("Longitude"), "longitude, lng, long, долгота, долг, längengrad, longitud, longitudine | länge, x, e, east"},
	{latMinutesKey, i18n.Msg("Latitude, minutes"), "lat min, latitude min, latitude minutes, широта мин, широта минуты"},
	{latSecondsKey, i18n.Msg("Latitude, seconds"), "lat sec, latitude sec, latitude seconds, широта сек, широта секунды"},
	{latHemisphereKey, i18n.Msg("North or south"), "ns, north south, lat dir, lat direction, lat hem, lat ref, latitude ref, " +
		"latitude dir, latitude direction, latitude hemisphere, с/ю"},
	{lonMinutesKey, i18n.Msg("Longitude, minutes"), "lon min, long min, longitude min, longitude minutes, долгота мин, долгота минуты"},
	{lonSecondsKey, i18n.Msg("Longitude, seconds"), "lon sec, long sec, longitude sec, longitude seconds, долгота сек, долгота секунды"},
	{lonHemisphereKey, i18n.Msg("East or west"), "ew, east west, lon dir, lon direction, lon hem, lon ref, longitude ref, " +
		"longitude dir, longitude direction, longitude hemisphere, в/з"},
	{hemispheresKey, i18n.Msg("Both hemispheres"), ""},
	{eastingKey, i18n.Msg("UTM easting"), "utm easting, utm e, utm x, utm east"},
	{northingKey, i18n.Msg("UTM northing"), "utm northing, utm n, utm y, utm north"},
	{zoneKey, i18n.Msg("UTM zone"), "зона utm | zone, зона"},
	{precisionKey, i18n.Msg("Precision bits"), "position precision | precision"},
	{floorFromZeroKey, i18n.Msg("Floor, where the ground floor is 0"), "etage, étage, stockwerk, geschoss, planta, piętro, verdieping"},
}

// settingNames are what people call the settings, beside each one's key and labels.
var settingNames = map[string]string{
	"name": "long name, node name, site name, station name, имя, название, наименование, длинное имя, полное имя, имя узла, " +
		"имя ноды, название узла, название ноды, nom, nombre, nome, nazwa, naam, назва | node, site, station, label, title, " +
		"callsign, call, user, repeater, узел, нода, объект, позывной, точка, пункт, место, standort, bezeichnung, place",
	"short_name": "short, aka, краткое имя, короткое имя",
	"id": "node id, node num, num, node id hex, id hex, hex id, id узла, id ноды, номер узла, идентификатор | " +
		"user id, uid, key, code, site code, код",
	positionKey: "coordinates, coords, lat lon, lat long, lat lng, latitude longitude, координаты, широта долгота, koordinaten | " +
		"wkt, geometry, geom, the geom, wkt geom, utm, gps, location, местоположение, locator, qth locator, qth, maidenhead, " +
		"grid, grid square, grid locator, локатор, qth локатор",
	"height_m": "mast height, antenna height, ant height, tower height, pole height, height agl, agl, height above ground, " +
		"antenna height above ground, antenna agl, tx height, высота мачты, высота подвеса, высота подвеса антенны, " +
		"высота установки, высота над землей, высота антенны над землей, antennenhöhe, masthöhe | " +
		"height, высота, mast, мачта, höhe, hauteur, altura",
	"floor":            "floor number, floor no, storey, номер этажа, эт, поверх",
	"enabled":          "включен, включена, вкл | active, активен",
	"role":             "device role, rolle | type, тип",
	"device":           "hardware, hw model, hardware model, hw, устройство, оборудование | board, model, radio, плата, модель",
	"preset":           "modem preset, пресет",
	"tx_power_dbm":     "tx power, tx pwr, output power, мощность передатчика, мощность передачи, sendeleistung | power, pwr, tx, мощность, leistung",
	"gain_dbi":         "antenna gain, ant gain, tx gain, усиление антенны, коэффициент усиления, ку, ку антенны, gewinn",
	"azimuth_deg":      "antenna azimuth, азимут",
	"cable_loss_db":    "feeder loss, feedline loss, line loss, потери в кабеле, потери в фидере",
	"hop_limit":        "max hops, лимит хопов, лимит переходов",
	"frequency_mhz":    "| freq",
	"spreading_factor": "фактор sf, коэффициент расширения | sf",
	"battery_mah":      "battery capacity, емкость аккумулятора, емкость батареи | батарея, акб",
	"favourites":       "favorites",
	"notes":            "note, comment, comments, description, remarks, примечание, примечания, комментарий, описание | desc",
}

var logTerms = []term{
	{fromKey, i18n.Msg("Sender's number"), "from id, from node, from node id, from num, sender id, sender num, tx id, " +
		"отправитель, id отправителя, от, от кого | sender, source, src"},
	{senderNameKey, i18n.Msg("Sender's name"), "from name, tx name, имя отправителя"},
	{senderLatKey, i18n.Msg("Sender's latitude"), "sender latitude, tx lat, tx latitude, from lat, from latitude, широта отправителя"},
	{senderLonKey, i18n.Msg("Sender's longitude"), "sender long, sender lng, sender longitude, tx lon, tx long, tx lng, " +
		"tx longitude, from lon, from longitude, долгота отправителя"},
	{receiverKey, i18n.Msg("Receiver's number"), "receiver id, rx id, rx node, heard by, gateway, gateway id, приемник, id приемника"},
	{rxLatKey, i18n.Msg("Receiver's latitude"), "rx latitude, receiver lat, receiver latitude, my lat, my latitude, " +
		"широта приемника, широта приема"},
	{rxLonKey, i18n.Msg("Receiver's longitude"), "rx long, rx lng, rx longitude, receiver lon, receiver long, receiver lng, " +
		"receiver longitude, my lon, my longitude, долгота приемника, долгота приема"},
	{snrKey, i18n.Msg("SNR"), "rx snr, signal to noise, сигнал шум, осш"},
	{rssiKey, i18n.Msg("RSSI"), "rx rssi, signal strength, уровень сигнала | signal"},
	{dateKey, i18n.Msg("Date"), "дата, day"},
	{timeKey, i18n.Msg("Time"), "время, timestamp, date time, дата и время, дата время"},
	{hopStartKey, i18n.Msg("Hops at the start"), ""},
	{hopsAwayKey, i18n.Msg("Hops away"), "hop count | hops, хопы, хопов, прыжки, переходы"},
	{viaMQTTKey, i18n.Msg("Through MQTT"), "mqtt, через mqtt"},
	{payloadKey, i18n.Msg("Message"), "message, text, сообщение, текст"},
}

var otherTerms = []term{
	{key: altitudeKey, names: "alt, elevation, elev, ele, ground elevation, ground height, site height, ground level, asl, amsl, " +
		"height asl, height amsl, height msl, height above sea level, altitude asl, elevation asl, высота над уровнем моря, " +
		"высота над ур моря, высота нум, абсолютная высота, отметка"},
	{key: lastHeardKey, names: "last seen, last seen at, last heard at, rx time, последняя активность"},
	{key: telemetryKey, names: "battery level, battery percent, voltage, channel util, channel utilization, air util tx, uptime, заряд"},
}

// headingWords are the words around a name that leave its meaning as it is.
var headingWords = sheet.Words{
	Units:  unitSpellings,
	Before: strings.Fields("node site station gps last position location decimal dec user the"),
	After: strings.Fields("in dd d dms ddm deg degree degrees decimal dec wgs84 wgs 84 gps i e7 1e7 agl utc local hex optional " +
		"в град градусы градусах десятичные узла ноды точки объекта"),
}

// vocabulary knows the columns of nodes and of logs, the keys of JSON lists and the properties of map files.
var vocabulary = sync.OnceValue(func() *sheet.Vocabulary {
	var meanings []sheet.Meaning
	for _, s := range model.NodeSettings.All() {
		m := term{key: s.Key, names: settingNames[s.Key]}.meaning()
		for _, l := range i18n.Languages {
			if label := s.Label.In(l); !slices.Contains(m.Loose, strings.ToLower(label)) {
				m.Names = append([]string{label}, m.Names...)
			}
		}
		m.Alone = s.Key == positionKey
		meanings = append(meanings, m)
	}
	for _, t := range slices.Concat(placeTerms, logTerms, otherTerms) {
		meanings = append(meanings, t.meaning())
	}
	for _, key := range exportedKeys {
		meanings = append(meanings, sheet.Meaning{Key: key})
	}
	return sheet.NewVocabulary(meanings, headingWords)
})

func (t term) meaning() sheet.Meaning {
	list := func(names string) []string { return strings.Split(strings.TrimSpace(names), ", ") }
	names, loose, _ := strings.Cut(t.names, "|")
	return sheet.Meaning{Key: t.key, Names: list(names), Loose: list(loose)}
}

// russianHemispheres are spelt out first, since the с of с. ш. would otherwise be seconds.
var russianHemispheres = strings.NewReplacer(
	"с.ш", " N", "с. ш", " N", "ю.ш", " S", "ю. ш", " S", "в.д", " E", "в. д", " E", "з.д", " W", "з. д", " W")

// meaningOf returns what a heading says that its column holds.
func meaningOf(heading string) sheet.Column {
	c := vocabulary().Column(russianHemispheres.Replace(heading))
	c.Heading = heading
	if key := map[string]string{"dbi": "gain_dbi", "dbd": "gain_dbi", "m": "height_m", "ft": "height_m"}[c.Unit]; key != "" && c.Key == "antenna" {
		c.Key = key
	}
	return c
}

// Skipped is the meaning of a column that is not to be read.
const Skipped = "skip"

// Meanings lists what a column can be read as, for Choices.Columns.
func Meanings() []model.Choice {
	choices := []model.Choice{{Value: Skipped, Label: i18n.T("Not used")}}
	add := func(key, label, unit string) {
		if unit != "" {
			label += ", " + unit
		}
		choices = append(choices, model.Choice{Value: key, Label: label})
	}
	addSetting := func(s *model.Setting[model.Node]) {
		add(s.Key, s.Label.String(), s.Unit.String())
		for _, other := range otherUnits[s.Key] {
			add(other.meaning, s.Label.String(), other.label.String())
		}
	}
	addTerms := func(terms []term) {
		for _, t := range terms {
			add(t.key, t.label.String(), "")
		}
	}
	addSetting(Setting("name"))
	addTerms(placeTerms[:2])
	first := []string{"name", positionKey, "height_m", "id"}
	for _, key := range first[1:] {
		addSetting(Setting(key))
	}
	for _, s := range model.NodeSettings.All() {
		if !slices.Contains(first, s.Key) {
			addSetting(s)
		}
	}
	addTerms(placeTerms[2:])
	addTerms(logTerms)
	return choices
}

var settingsByKey = sync.OnceValue(func() map[string]*model.Setting[model.Node] {
	byKey := map[string]*model.Setting[model.Node]{}
	for _, s := range model.NodeSettings.All() {
		byKey[s.Key] = s
	}
	return byKey
})

// Setting returns the node setting with a key, or nil.
func Setting(key string) *model.Setting[model.Node] { return settingsByKey()[key] }
