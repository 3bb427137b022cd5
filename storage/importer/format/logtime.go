package format

import (
	"math"
	"strings"
	"time"
)

// loggedTime reads a date and a time of day, either of which may be missing or hold both. Without a zone
// it is the local time, as on the phone. A date that a spreadsheet turned into 02/03/2026 could be either
// of two days, so it gives no time. dated reports whether the cells had a date at all.
func loggedTime(date, clock string) (_ time.Time, dated bool) {
	if date == "" {
		date, clock = clock, ""
	}
	if number, ok := decimal(date); ok {
		return numberedTime(number, clock), number >= 1
	}
	date = strings.Replace(date, "T", " ", 1)
	date, attached, _ := strings.Cut(date, " ")
	if strings.Contains(date, ":") || date == "" {
		return time.Time{}, false
	}
	if clock == "" {
		clock = strings.TrimSpace(attached)
	}
	for _, layout := range []string{time.DateOnly, "2.1.2006", "2006/1/2"} {
		if day, err := time.Parse(layout, strings.TrimSuffix(date, ",")); err == nil {
			return atClock(day, clock), true
		}
	}
	return time.Time{}, true
}

// numberedTime reads Unix seconds or milliseconds, or a workbook's days since the end of 1899.
func numberedTime(number float64, clock string) time.Time {
	const fewestDays, mostDays, fewestSeconds, mostSeconds = 30_000, 80_000, 1e9, 1 << 32
	switch {
	case number > fewestDays && number < mostDays:
		days, fraction := math.Modf(number)
		day := time.Date(1899, time.December, 30+int(days), 0, 0, 0, 0, time.UTC)
		if clock == "" {
			return atShareOfDay(day, fraction)
		}
		return atClock(day, clock)
	case number > fewestSeconds && number < mostSeconds:
		return time.Unix(int64(number), 0).UTC()
	case number > 1000*fewestSeconds && number < 1000*mostSeconds:
		return time.UnixMilli(int64(number)).UTC()
	}
	return time.Time{}
}

func atShareOfDay(day time.Time, share float64) time.Time {
	seconds := int(math.Round(share * 24 * 3600))
	return time.Date(day.Year(), day.Month(), day.Day(), 0, 0, seconds, 0, time.Local).UTC()
}

// atClock returns a time on a day. Where the clock is missing or unreadable, that is the day's start.
func atClock(day time.Time, clock string) time.Time {
	if share, ok := decimal(clock); ok && share >= 0 && share < 1 {
		return atShareOfDay(day, share)
	}
	for _, layout := range []string{"15:04:05", "15:04:05Z07:00", "15:04:05Z0700", "15:04", "3:04:05 PM", "3:04 PM"} {
		if t, err := time.ParseInLocation(time.DateOnly+" "+layout, day.Format(time.DateOnly)+" "+clock, time.Local); err == nil {
			return t.UTC()
		}
	}
	return atShareOfDay(day, 0)
}
