package lora_test

import (
	"fmt"

	"meshplan/model/lora"
)

// A radio with the factory settings in the United States is on slot 20 of 104, and a short text holds that for 0.68 s.
func ExampleTune() {
	tuning := lora.Tune(lora.US, lora.Config{Preset: lora.LongFast}, "")
	fmt.Printf("slot %d of %d, %.3f MHz\n", tuning.Slot, tuning.Slots, tuning.FrequencyMHz)
	fmt.Println(tuning.AirtimeMS(56), "ms for a frame of 56 bytes")
	// Output:
	// slot 20 of 104, 906.875 MHz
	// 681 ms for a frame of 56 bytes
}
