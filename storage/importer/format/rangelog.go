package format

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

var logColumns = []sheet.Column{
	{Key: "from"}, {Key: "rx snr"}, {Key: "date"}, {Key: "time"}, {Key: "sender name"}, {Key: "sender lat"},
	{Key: "sender long"}, {Key: "rx lat"}, {Key: "rx long"}, {Key: "hop limit"}, {Key: "hop start"},
	{Key: "payload"}, {Key: "rx rssi"},
}

// rangeLog is the Android app's packet log or the firmware's rangetest.csv, being read.
type rangeLog struct {
	*Batch
	keys    []string
	senders map[model.NodeID]int // indexes of Records
}

func readRangeLog(text string) (*Batch, error) {
	table, err := sheet.Read(text, logColumns)
	if errors.Is(err, sheet.ErrNoHeader) || err == nil && !table.Has("rx snr") && !table.Has("sender lat") {
		return nil, errOtherFormat
	} else if err != nil {
		return nil, err
	}
	for _, key := range []string{"from", "rx snr"} {
		if !table.Has(key) {
			return nil, i18n.Errorf("the column %s is missing", key)
		}
	}
	log := rangeLog{&Batch{Format: i18n.T("Range test log")}, table.Keys(), map[model.NodeID]int{}}
	log.readRows(table)
	if len(log.Measurements) == 0 && len(log.Skipped) > 0 {
		return nil, log.Skipped[0].Why
	} else if len(log.Measurements) == 0 {
		return nil, i18n.Errorf("the log is empty: it has a header but no receptions")
	}
	if !table.Has("hop start") {
		log.note(i18n.T("This log does not record hops, so it cannot prove that a packet came directly."))
	}
	return log.Batch, nil
}

func (log *rangeLog) readRows(table *sheet.Table) {
	awaitsRSSI := false
	for row := range table.Lines() {
		// Since October 2025 the firmware writes each RSSI after the line break.
		if late, err := strconv.Atoi(row.Cells[0]); err == nil && log.keys[0] == "time" && table.Has("rx rssi") {
			if awaitsRSSI {
				log.Measurements[len(log.Measurements)-1].RSSIDBm = rssi(float64(late))
			}
			if row.Cells = row.Cells[1:]; strings.Join(row.Cells, "") == "" {
				continue
			}
		}
		row.Cells = log.mend(row.Cells)
		before := len(log.Measurements)
		if err := log.addRow(row); err != nil {
			log.skip(row.Get("sender name"), err)
		}
		if awaitsRSSI = len(log.Measurements) > before; log.overflow != nil {
			return
		}
	}
}

// mend joins the cells that an unquoted comma split, in the sender's name or in a decimal SNR.
func (log *rangeLog) mend(cells []string) []string {
	width := len(log.keys)
	if log.keys[width-1] == "rx rssi" && rssi(lastNumber(cells)).Value == 0 {
		width-- // it is on the next line
	}
	if name := slices.Index(log.keys, "sender name"); name >= 0 && slices.Index(log.keys, "sender lat") == name+1 {
		end := name + 1
		for len(cells)-(end-name-1) > width && !isLoggedCoordinate(cells[end]) {
			end++
		}
		if end > name+1 {
			cells = slices.Replace(cells, name, end, strings.Join(cells[name:end], ", "))
		}
	}
	snr := slices.Index(log.keys, "rx snr")
	if len(cells) > width && snr+1 < len(cells) && !strings.ContainsAny(cells[snr], ".,") && isQuarter(cells[snr+1]) {
		cells = slices.Replace(cells, snr, snr+2, cells[snr]+"."+cells[snr+1])
	}
	return cells
}

func lastNumber(cells []string) float64 {
	value, _ := decimal(cells[len(cells)-1])
	return value
}

func isLoggedCoordinate(cell string) bool {
	_, numeric := decimal(cell)
	return cell == "" || cell == "0" || numeric && strings.ContainsAny(cell, ".,")
}

// isQuarter reports whether digits can be the fraction of an SNR, which comes in quarters of a dB.
func isQuarter(digits string) bool {
	return digits != "" && slices.Contains([]string{"", "25", "5", "75"}, strings.TrimRight(digits, "0"))
}

// loggedNumber undoes a spreadsheet's grouping of a node number in threes. It leaves 2.71E+09, which has
// lost digits, and a coordinate that a line break has moved into the column.
func loggedNumber(cell string) string {
	cell = strings.TrimSuffix(cell, ".0")
	groups := strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == '.' || unicode.IsSpace(r) })
	if len(groups) < 2 || slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		return cell
	}
	return strings.Join(groups, "")
}

func (log *rangeLog) addRow(row sheet.Row) error {
	from, err := model.ParseNodeID(loggedNumber(row.Get("from")))
	if err != nil {
		// The cell is not quoted, since a message with a line break puts its own words here.
		return row.Fail("from", errNoNumber)
	}
	snrDB, ok := decimal(strings.Replace(row.Get("rx snr"), "−", "-", 1))
	if !ok || !plausibleSNR(snrDB) {
		return row.Fail("rx snr", i18n.Errorf("no SNR that a radio can report"))
	}
	sender, senderErr := loggedFix(row, "sender")
	receiver, receiverErr := loggedFix(row, "rx")
	if err := cmp.Or(senderErr, receiverErr); err != nil {
		return err
	}
	rssiDBm, _ := decimal(row.Get("rx rssi"))
	m := model.Measurement{From: from, ToAt: receiver.At, SNRDB: snrDB, RSSIDBm: rssi(rssiDBm), Time: loggedTime(row)}
	m.Sequence = sequenceNumber(row.Get("payload"))
	// The middle of a coarse cell is no better than where the node stands, which the user can correct.
	if sender.UncertaintyM == 0 {
		m.FromAt = sender.At
	}
	start, _ := decimal(row.Get("hop start"))
	if left, ok := decimal(row.Get("hop limit")); ok && start > 0 && left >= 0 && left <= start && start <= 7 {
		m.HopsAway = model.Some(int(start - left))
	}
	if m.Time.IsZero() && row.Get("date") != "" {
		log.note(i18n.T("Dates that are not written as 2026-09-21 or 21.09.2026 were left out. The measurements still count."))
	}
	log.measure(m)
	log.addSender(from, row.Get("sender name"), sender)
	return nil
}

func (log *rangeLog) addSender(id model.NodeID, name string, fix Fix) {
	if i, known := log.senders[id]; known && !log.Records[i].Fix.At.Set {
		log.Records[i].Fix = fix
	} else if !known && log.hasRoom() {
		r := Record{ID: id, Fix: fix, Hearsay: true}
		r.set("name", name)
		log.senders[id] = len(log.Records)
		log.add(r)
	}
}

func loggedFix(row sheet.Row, end string) (Fix, error) {
	latKey, lonKey := end+" lat", end+" long"
	if row.Get(latKey) == "" || row.Get(lonKey) == "" {
		return Fix{}, nil
	}
	lat, err := coordinate(row.Get(latKey), 90, geo.ParseLat)
	if err != nil {
		return Fix{}, row.Fail(latKey, err)
	}
	lon, err := coordinate(row.Get(lonKey), 180, geo.ParseLon)
	if err != nil {
		return Fix{}, row.Fail(lonKey, err)
	}
	return roundedFix(lat, lon, 1e-6), nil // as the firmware prints them
}

// loggedTime is the phone's local time. A date that a spreadsheet turned into 02/03/2026 could be
// either of two days, so it gives no time.
func loggedTime(row sheet.Row) time.Time {
	for _, date := range []string{time.DateOnly, "2.1.2006", "2006/1/2"} {
		if t, err := time.ParseInLocation(date+" 15:04:05", row.Get("date")+" "+row.Get("time"), time.Local); err == nil {
			return t.UTC()
		}
	}
	return time.Time{}
}
