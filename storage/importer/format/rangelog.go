package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// looksLikeLog tells receptions from nodes. A list of nodes may give each one's last SNR too, but it names
// every node once, and has no sender.
func (t *table) looksLikeLog() bool {
	switch {
	case t.Has(rxLatKey, rxLonKey) || t.Has(fromKey) && t.Has(senderLatKey, senderNameKey):
		return true
	case !t.Has(snrKey) && t.Column(rssiKey).Fit == sheet.Loose:
		return false
	case t.Column(fromKey).Fit > sheet.Loose || !t.Has("id", "name", "short_name"):
		return true
	case !t.Has("id") || !t.Has(timeKey, dateKey):
		return false
	}
	ids := t.cells(t.Index("id"))
	slices.Sort(ids)
	return 3*len(slices.Compact(slices.Clone(ids))) <= 2*len(ids)
}

// fitToLog gives a node's columns to the sender or the receiver where it is clear whose they are, and
// leaves out the rest.
func (t *table) fitToLog() {
	instead := map[string]string{}
	offer := func(key, as string, applies bool) {
		if applies && !t.Has(as) {
			instead[key] = as
		}
	}
	offer("id", fromKey, t.Has("id") && areNodeNumbers(t.Column("id"), t.cells(t.Index("id"))))
	offer("name", senderNameKey, true)
	offer(lastHeardKey, timeKey, true)
	offer(LatKey, rxLatKey, t.Has(senderLatKey))
	offer(LonKey, rxLonKey, t.Has(senderLonKey))
	offer(LatKey, senderLatKey, t.Has(rxLatKey))
	offer(LonKey, senderLonKey, t.Has(rxLonKey))
	for i, c := range t.columns {
		ofLog := slices.ContainsFunc(logTerms, func(term term) bool { return term.key == c.Key })
		switch {
		case instead[c.Key] != "":
			t.columns[i].Key = instead[c.Key]
		case (c.Key == LatKey || c.Key == LonKey) && !t.Has(rxLatKey):
			t.leaveOut(i, i18n.T("it could be the receiver's (rx_lat, rx_lon) or the sender's (sender_lat, sender_lon)"))
		case c.Key == fromKey && c.Fit == sheet.Loose && !areNodeNumbers(c, t.cells(i)):
			t.columns[i].Key = senderNameKey
		case !ofLog && c.Key != "hop_limit":
			t.leaveOut(i, "")
		}
	}
	t.SetColumns(t.columns)
}

// rangeLog is a table of receptions being read, such as the Android app's packet log or the firmware's rangetest.csv.
type rangeLog struct {
	*table
	senders map[model.NodeID]int // indexes of Records
	silent  int                  // rows that are no reception
}

func (t *table) readLog() error {
	switch {
	case !t.Has(fromKey):
		return i18n.Errorf("it is a log of measurements that does not name the sender; add a column “from” with the sender's node number")
	case !t.Has(snrKey):
		return i18n.Errorf("it is a log of measurements without their SNR; add a column “snr”")
	case !t.Has(rxLatKey, receiverKey) && t.Mapping.leftOut() != nil:
		return t.withReasons(i18n.Errorf("it is a log of measurements that does not say where they were received"))
	}
	t.Format = i18n.T("Range test log")
	t.chooseBase(fromKey)
	t.chooseBase(receiverKey)
	t.noteCoordinates(latitude.in(rxLatKey), longitude.in(rxLonKey))
	log := rangeLog{table: t, senders: map[model.NodeID]int{}}
	log.readRows()
	switch {
	case len(log.Measurements) > 0:
	case len(log.Skipped) > 0:
		return log.Skipped[0].Why
	case log.silent > 0:
		return i18n.Errorf("none of its rows was received by radio: they have SNR 0 with RSSI 0, or came through MQTT")
	default:
		return i18n.Errorf("the log is empty: it has a header but no receptions")
	}
	if log.silent > 0 {
		log.note(i18n.T("Rows left out because no radio received them (SNR 0 with RSSI 0, or through MQTT): %d.", log.silent))
	}
	if !t.Has(hopStartKey, hopsAwayKey) {
		log.note(i18n.T("This log does not record hops, so it cannot prove that a packet came directly."))
	}
	return nil
}

// isSilence reports whether a reading is the zeros of a packet that never passed through the radio: the
// node's own, or one from the internet.
func isSilence(snrDB, rssiDBm model.Opt[float64]) bool {
	return snrDB == model.Some(0.0) && rssiDBm == model.Some(0.0)
}

func (log *rangeLog) readRows() {
	// Since October 2025 the firmware writes each RSSI after the line break.
	mayBeLate := log.Kind == sheet.CSV && log.Index(timeKey) == 0 && log.Index(rssiKey) == len(log.columns)-1
	awaitsRSSI := false
	for row := range log.Lines() {
		if row.Line == log.unitsLine {
			continue
		}
		if late, err := strconv.Atoi(row.Cells[0]); err == nil && late <= 0 && mayBeLate {
			if awaitsRSSI {
				log.addLateRSSI(float64(late))
			}
			row.Cells, awaitsRSSI = row.Cells[1:], false
			if strings.Join(row.Cells, "") == "" {
				continue
			}
		}
		if log.Kind == sheet.CSV {
			row.Cells = log.mend(row.Cells)
		}
		before := len(log.Measurements)
		if err := log.addRow(row); err != nil {
			log.skip(row.Get(senderNameKey), err)
		}
		awaitsRSSI = len(log.Measurements) > before
		if log.overflow != nil {
			return
		}
	}
}

func (log *rangeLog) addLateRSSI(dBm float64) {
	last := len(log.Measurements) - 1
	log.Measurements[last].RSSIDBm = rssi(dBm)
	if isSilence(model.Some(log.Measurements[last].SNRDB), model.Some(dBm)) {
		log.Measurements = log.Measurements[:last]
		log.silent++
	}
}

// mend joins the cells that an unquoted comma split, in the sender's name or in a decimal SNR.
func (log *rangeLog) mend(cells []string) []string {
	width := len(log.columns)
	if _, numeric := quantity(cells[len(cells)-1]); log.Index(rssiKey) == width-1 && !numeric && cells[len(cells)-1] != "" {
		width-- // it is on the next line
	}
	if name := log.Index(senderNameKey); name >= 0 && log.Index(senderLatKey) == name+1 {
		end := name + 1
		for len(cells)-(end-name-1) > width && !isLoggedCoordinate(cells[end]) {
			end++
		}
		if end > name+1 {
			cells = slices.Replace(cells, name, end, strings.Join(cells[name:end], ", "))
		}
	}
	snr := log.Index(snrKey)
	if len(cells) > width && snr+1 < len(cells) && !strings.ContainsAny(cells[snr], ".,") && isQuarter(cells[snr+1]) {
		cells = slices.Replace(cells, snr, snr+2, cells[snr]+"."+cells[snr+1])
	}
	return cells
}

func isLoggedCoordinate(cell string) bool {
	_, numeric := decimal(cell)
	return cell == "" || cell == "0" || numeric && strings.ContainsAny(cell, ".,")
}

// isQuarter reports whether digits can be the fraction of an SNR, which comes in quarters of a dB.
func isQuarter(digits string) bool {
	return digits != "" && slices.Contains([]string{"", "25", "5", "75"}, strings.TrimRight(digits, "0"))
}

func (log *rangeLog) addRow(row sheet.Row) error {
	from, err := log.nodeID(fromKey, row.Get(fromKey))
	if err != nil {
		// The cell is not quoted, since a message with a line break puts its own words here.
		return row.Fail(fromKey, errNoNumber)
	}
	snrDB, rssiDBm := reading(row, snrKey), reading(row, rssiKey)
	if viaMQTT, _ := model.ParseSwitch(row.Get(viaMQTTKey)); viaMQTT || isSilence(snrDB, rssiDBm) {
		log.silent++
		return nil
	}
	if !snrDB.Set || !plausibleSNR(snrDB.Value) {
		return row.Fail(snrKey, i18n.Errorf("no SNR that a radio can report"))
	}
	sender, senderErr := log.loggedFix(row, senderLatKey, senderLonKey)
	receiver, receiverErr := log.loggedFix(row, rxLatKey, rxLonKey)
	if err := cmp.Or(senderErr, receiverErr); err != nil {
		return err
	}
	m := model.Measurement{From: from, ToAt: receiver.At, SNRDB: snrDB.Value, RSSIDBm: rssi(rssiDBm.Value), HopsAway: loggedHops(row)}
	if log.Has(receiverKey) {
		m.To, _ = log.nodeID(receiverKey, row.Get(receiverKey)) // the position may do without it
	}
	m.Sequence = sequenceNumber(row.Get("payload"))
	// The middle of a coarse cell is no better than where the node stands, which the user can correct.
	if sender.UncertaintyM == 0 {
		m.FromAt = sender.At
	}
	if !m.RSSIDBm.Set && rssiDBm != model.Some(0.0) && !isNothing(row.Get(rssiKey)) {
		log.note(i18n.T("RSSI values that no radio can report were left out. The measurements still count."))
	}
	var dated bool
	m.Time, dated = loggedTime(row.Get(dateKey), row.Get(timeKey))
	if dated && m.Time.IsZero() {
		log.note(i18n.T("Dates that are not written as 2026-09-21 or 21.09.2026 were left out. The measurements still count."))
	}
	log.measure(m)
	log.addSender(from, row.Get(senderNameKey), sender)
	return nil
}

func reading(row sheet.Row, key string) model.Opt[float64] {
	if value, ok := quantity(row.Get(key)); ok {
		return model.Some(value)
	}
	return model.Opt[float64]{}
}

func loggedHops(row sheet.Row) model.Opt[int] {
	const mostHops = 7
	start, left := reading(row, hopStartKey).Value, reading(row, "hop_limit")
	if left.Set && start > 0 && left.Value >= 0 && left.Value <= start && start <= mostHops {
		return model.Some(int(start - left.Value))
	}
	if away := reading(row, hopsAwayKey); away.Set && away.Value >= 0 && away.Value <= mostHops {
		return model.Some(int(away.Value))
	}
	return model.Opt[int]{}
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

func (log *rangeLog) loggedFix(row sheet.Row, latKey, lonKey string) (Fix, error) {
	if isNothing(row.Get(latKey)) || isNothing(row.Get(lonKey)) {
		return Fix{}, nil
	}
	return log.pairFix(row, latitude.in(latKey), longitude.in(lonKey), 1e-6) // as the firmware prints them
}
