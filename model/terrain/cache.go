package terrain

import "sync"

// blockCache forgets blocks that have not been used lately ("second chance"), which unlike a
// least-recently-used list asks for no lock when a block is used.
//
// A coverage map passes twice through a small cache, by rows and by radials. All the links of a wide
// scene would instead read the same blocks again for hours, so when most loads are a block's third
// or later, it grows.
type blockCache struct {
	mutex       sync.Mutex
	queue       []*block
	bytes       int
	budgetBytes int
	mostBytes   int

	forgotten map[blockID]int // how often, lately
	repeats   int             // third and later loads, less the others
}

type blockID struct {
	layer *layer
	key   blockKey
}

func (c *blockCache) growIfThrashing(loaded blockID) {
	if c.forgotten[loaded] < 2 {
		c.repeats = max(c.repeats-1, 0)
	} else if c.repeats++; c.repeats > c.budgetBytes/blockBytes {
		c.repeats, c.budgetBytes = 0, min(2*c.budgetBytes, c.mostBytes)
	}
}

func (c *blockCache) forget(b *block) {
	if c.forgotten == nil || len(c.forgotten) > 2*c.mostBytes/blockBytes {
		c.forgotten = map[blockID]int{}
	}
	c.forgotten[b.blockID]++
	c.bytes -= b.bytes()
	b.layer.blocks.Delete(b.key)
}

func (c *blockCache) admit(b *block) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.growIfThrashing(b.blockID)
	c.queue, c.bytes = append(c.queue, b), c.bytes+b.bytes()
	for chances := len(c.queue); c.bytes > c.budgetBytes; chances-- {
		oldest := c.queue[0]
		c.queue[0], c.queue = nil, c.queue[1:]
		if oldest.used.Swap(false) && chances > 0 {
			c.queue = append(c.queue, oldest)
			continue
		}
		c.forget(oldest)
	}
}
