package importer

import (
	"cmp"
	"context"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/radiosetup"
	"meshplan/storage/importer/format"
)

// Found returns what the radio behind a batch is set to, read just as an import would read it. The planned
// node supplies only what is needed to understand the rest, such as the board where the source names none.
func Found(ctx context.Context, scene *model.Scene, planned *model.Node, b *format.Batch) (radiosetup.Found, error) {
	r, found := radioRecord(b)
	if !found {
		return radiosetup.Found{}, i18n.Errorf(
			"%s holds no radio's own settings; use the radio, its channel link, or the output of meshtastic --export-config or --info", b.Name)
	}
	f := radiosetup.Found{Says: toldBy(b, &r), Unplanned: map[string]string{}}
	for _, v := range b.Unplanned {
		f.Unplanned[v.Key] = v.Text
	}
	for _, v := range r.Values {
		if newer := lora.NewerPreset(v.Text); v.Key == "preset" && newer != nil {
			f.Unplanned[v.Key] = newer.Name
		}
	}
	given := []format.Value{{Key: "device", Text: planned.Device}, {Key: "channels", Text: model.FormatChannels(scene.RadioOf(planned).Channels)}}
	if !f.Says["role"] {
		given = append(given, format.Value{Key: "role", Text: planned.Role.String()})
	}
	if !f.Says["licensed"] && planned.Licensed {
		given = append(given, format.Value{Key: "licensed", Text: "true"})
	}
	r.ID, r.Values = cmp.Or(r.ID, planned.ID), append(given, r.Values...)

	blank := model.NewScene().With(func(s *model.Scene) {
		s.Region, s.RegionChosen, s.Devices = b.Region.Or(scene.Region), true, scene.Devices
	})
	p, err := Merge(ctx, blank, []*format.Batch{{Name: b.Name, Own: true, Records: []format.Record{r}}}, Options{})
	if err != nil {
		return radiosetup.Found{}, err
	}
	f.Scene, f.Node = p.Scene, p.Scene.Nodes[0]
	return f, nil
}

// toldBy lists the settings that a source tells, counting those that it tells by leaving them out.
func toldBy(b *format.Batch, r *format.Record) map[string]bool {
	says := map[string]bool{"region": b.Region.Set, "device": r.Hardware != "", "position": r.Name() != ""}
	for _, v := range r.Values {
		says[v.Key] = true
	}
	if says["frequency_slot"] { // and so all the LoRa settings
		says["preset"], says["override_duty_cycle"] = true, true
	}
	if r.ID != 0 { // the radio's database
		says["id"], says["licensed"], says["favourites"] = true, true, true
	}
	return says
}
