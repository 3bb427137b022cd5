package terrain

import (
	"sync"
	"sync/atomic"
)

// blockCache forgets blocks that have not been used lately ("second chance"), which unlike a
// least-recently-used list asks for no lock when a block is used.
//
// A coverage map passes twice through a small cache, by rows and by radials. All the links of a wide
// scene would instead read the same blocks again for hours, so when most loads are a block's third
// or later, it grows.
type blockCache struct {
	mutex       sync.Mutex
	queue       []*cacheEntry
	bytes       int
	budgetBytes int
	mostBytes   int

	forgotten map[blockID]int // how often, lately
	repeats   int             // third and later loads, less the others
}

type blockKey struct{ x, y int32 }

type blockID struct {
	shelf *sync.Map
	key   blockKey
}

// cacheEntry is what the cache knows of a block of any kind.
type cacheEntry struct {
	blockID
	bytes int
	used  atomic.Bool
}

// shelf holds the loaded blocks of one lattice: of heights, of land cover or of clutter.
type shelf[B any] struct {
	cache  *blockCache
	read   func(blockKey) (block B, bytes int)
	blocks sync.Map // blockKey to *shelved[B]
}

type shelved[B any] struct {
	cacheEntry
	load  sync.Once
	block B
}

// get returns a block, which it reads if need be. Once read, a block never changes.
func (s *shelf[B]) get(key blockKey) *B {
	found, ok := s.blocks.Load(key)
	if !ok {
		found, _ = s.blocks.LoadOrStore(key, new(shelved[B]))
	}
	entry := found.(*shelved[B])
	entry.load.Do(func() {
		const bookkeepingBytes = 256
		entry.blockID = blockID{shelf: &s.blocks, key: key}
		entry.block, entry.bytes = s.read(key)
		entry.bytes += bookkeepingBytes
		s.cache.admit(&entry.cacheEntry)
	})
	if !entry.used.Load() { // a store each time would bounce the cache line between cores
		entry.used.Store(true)
	}
	return &entry.block
}

func (c *blockCache) growIfThrashing(loaded blockID) {
	if c.forgotten[loaded] < 2 {
		c.repeats = max(c.repeats-1, 0)
		return
	}
	c.repeats++
	if c.repeats > c.budgetBytes/blockBytes {
		c.repeats, c.budgetBytes = 0, min(2*c.budgetBytes, c.mostBytes)
	}
}

func (c *blockCache) forget(b *cacheEntry) {
	if c.forgotten == nil || len(c.forgotten) > 2*c.mostBytes/blockBytes {
		c.forgotten = map[blockID]int{}
	}
	c.forgotten[b.blockID]++
	c.bytes -= b.bytes
	b.shelf.Delete(b.key)
}

func (c *blockCache) admit(b *cacheEntry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.growIfThrashing(b.blockID)
	c.queue, c.bytes = append(c.queue, b), c.bytes+b.bytes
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
