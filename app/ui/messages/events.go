package messages

import (
	"slices"
	"sort"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// followEvery limits how often a playing message scrolls the list, since each scroll draws new text.
const followEvery = 400 * time.Millisecond

// eventList is the log of a message, with its filters.
type eventList struct {
	*feature
	content fyne.CanvasObject
	table   *kit.Table[sim.Entry]
	words   *kit.Entry
	count   *kit.Text
	topic   model.Opt[sim.Topic]

	listed     *sent // whose events the rows are; a list can be redrawn after its message has gone
	current    int   // the highlighted row
	followedAt time.Time
	syncing    bool // the list and the player are moving each other
}

func newEventList(f *feature) *eventList {
	l := &eventList{feature: f, words: kit.NewEntry(i18n.T("Filter by node or words")), count: small("")}
	l.table = kit.NewTable(
		kit.TableColumn[sim.Entry]{Title: i18n.T("Time, s"), Width: 52, Right: true, Text: func(e sim.Entry) string { return i18n.Fixed(e.At.Seconds(), 3) }},
		kit.TableColumn[sim.Entry]{Title: i18n.T("Node"), Width: 130, Text: func(e sim.Entry) string { return l.listed.Network.Node(e.Node).Label() }},
		kit.TableColumn[sim.Entry]{Title: i18n.T("Event"), Text: func(e sim.Entry) string { return l.listed.Describe(e) }, Colour: entryColour})
	l.table.OnSelected = l.open
	l.words.OnChanged = func(string) { l.filter() }
	topics := []model.Opt[sim.Topic]{{}}
	for _, topic := range sim.Topics {
		topics = append(topics, model.Some(topic))
	}
	l.count.Align = fyne.TextAlignTrailing
	filters := container.NewBorder(nil, nil, kit.Wide(200, kit.Choice(&l.topic, topics, topicLabel, l.filter)), kit.Wide(84, l.count), l.words)
	l.content = container.NewBorder(kit.Inset(4, 1, filters), nil, nil, nil, l.table)
	return l
}

func topicLabel(topic model.Opt[sim.Topic]) string {
	if !topic.Set {
		return i18n.T("All events")
	}
	return topic.Value.Label().String()
}

func entryColour(e sim.Entry) fyne.ThemeColorName {
	switch e.Topic {
	case sim.Losses:
		return theme.ColorNameError
	case sim.Timers, sim.Receptions:
		return kit.Muted
	default:
		return theme.ColorNameForeground
	}
}

func (l *eventList) filter() {
	l.listed = l.sent
	rows := l.listed.matching(l.topic, l.words.Text)
	l.table.SetRows(rows)
	l.count.SetText(i18n.T("%d of %d", len(rows), len(l.listed.log)))
	l.current = -1
	l.follow()
}

// matching returns the entries of a topic, or of any, whose node or sentence holds every one of some words.
func (s *sent) matching(topic model.Opt[sim.Topic], query string) (entries []sim.Entry) {
	words := strings.Fields(strings.ToLower(query))
	for i, entry := range s.log {
		lacks := func(word string) bool { return !strings.Contains(s.searchText(i), word) }
		if (!topic.Set || entry.Topic == topic.Value) && !slices.ContainsFunc(words, lacks) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// searchText words an entry when it is first searched, and keeps that for the next letter typed.
func (s *sent) searchText(entry int) string {
	if s.searched[entry] == "" {
		s.searched[entry] = strings.ToLower(s.Network.Node(s.log[entry].Node).Label() + " " + s.Describe(s.log[entry]))
	}
	return s.searched[entry]
}

// follow highlights the latest event at the player's moment.
func (l *eventList) follow() {
	rows, now := l.table.Rows(), flight.Time(l.player.now)
	latest := max(sort.Search(len(rows), func(i int) bool { return rows[i].At > now })-1, 0)
	if l.syncing || len(rows) == 0 || latest == l.current || l.player.playing() && time.Since(l.followedAt) < followEvery {
		return
	}
	l.current, l.followedAt, l.syncing = latest, time.Now(), true
	l.table.Select(latest)
	l.syncing = false
}

func (l *eventList) open(e sim.Entry) {
	if !l.syncing {
		l.current, l.syncing = -1, true
		l.point(l.listed.Network.Node(e.Node), flight.Moment(e.At), l.listed.explainFrame(e.Node, e.Frame, l.listed.Describe(e)))
		l.syncing = false
	}
}
