package link

// SNRDB is the SNR of Signal, without the cost of the rest.
func (t *Table) SNRDB(from, to int) float64 {
	if t.pinned[from] {
		return t.Signal(from, to).SNRDB
	}
	return rssiDBm(t.Sites[from], t.Sites[to], t.LossDB(from, to)) - t.Sites[to].NoiseFloorDBm
}
