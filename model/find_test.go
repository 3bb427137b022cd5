package model

import "testing"

func TestFindIgnoresHowAccentsAreComposed(t *testing.T) {
	const composed, decomposed = "Caf\u00e9 \u0401ж", "Cafe\u0301 \u0415\u0308ж"
	for stored, typed := range map[string]string{composed: decomposed, decomposed: composed} {
		scene, err := NewScene().Add(NewNode(1, "Cafe Еж"), NewNode(2, stored))
		if err != nil {
			t.Fatal(err)
		}
		if n, err := scene.Find(typed); err != nil || n.ID != 2 {
			t.Errorf("%+q finds %v, %v", typed, n, err)
		}
	}
}
