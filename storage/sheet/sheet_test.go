package sheet

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var columns = []Column{{Key: "name", Names: []string{"имя"}, Required: true}, {Key: "height_m", Names: []string{"высота"}}}

// flatten reads a file into "name=height" pairs.
func flatten(data, encoding string) (string, error) {
	text, err := Decode([]byte(data), encoding)
	if err != nil {
		return "", err
	}
	table, err := Read(text, columns)
	if err != nil {
		return "", err
	}
	var pairs []string
	for row, err := range table.Rows() {
		if err != nil {
			return "", err
		}
		pairs = append(pairs, row.Get("name")+"="+row.Get("height_m"))
	}
	return strings.Join(pairs, " "), nil
}

func TestFilesAsSpreadsheetsSaveThem(t *testing.T) {
	for name, data := range map[string]string{
		"quoted":          "name,height_m\nЁж,\"1,5\"\nB,\n",
		"semicolons":      "\ufeffИмя;ВЫСОТА\r\nЁж;1,5\r\nB;\r\n",
		"sep line":        "sep=;\nname;Height (m)\nЁж;1,5\nB\n",
		"tabs":            "other\tname\theight_m\n\tЁж\t1,5\n\tB\t\n",
		"titles":          "\"Our nodes, name by name\n;;\n\nname;height_m;\n;;\n Ёж ; 1,5 ;;\n\nB;\n",
		"carriage return": "name;height_m\rЁж;1,5\rB;\r",
		"repeated header": "name;height_m\nЁж;1,5\nname;height_m\nB;\n",
		"wrapped header":  "name;\"height\n(m)\"\nЁж;1,5\nB;\n",
	} {
		if got, err := flatten(data, ""); got != "Ёж=1,5 B=" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestEncodings(t *testing.T) {
	const windows1251 = "name,height_m\n\xa8\xe6,2\n"
	for _, encoding := range []string{"", "utf-8"} {
		if _, err := flatten(windows1251, encoding); !errors.Is(err, ErrEncoding) {
			t.Errorf("a code page read as %q gave %v", encoding, err)
		}
	}
	if got, err := flatten(windows1251, "windows-1251"); got != "Ёж=2" {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := Decode([]byte("\xff\xfe\x01\x04\x3e\xd8\x94\xdd"), "windows-1251"); got != "Ё🦔" {
		t.Errorf("UTF-16 with its mark gave %q, %v", got, err)
	}
	for _, encoding := range Encodings {
		if _, err := Decode([]byte("ab"), encoding); err != nil {
			t.Error(err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"a,b\n1,2\n":                          "no row of column names was found; it needs name",
		"name,имя,height_m\n":                 "both mean name",
		"Title\n\nname,height_m\nA,1,5\n":     "line 4: there are more cells than columns",
		"name,height_m\nA,1\n\"B,2\nC,3\n":    "line 3: a quotation mark is not closed",
		"name,height_m\n\"B\" x,2\n\"C\",3\n": "line 2: a quotation mark is not closed",
	} {
		if _, err := flatten(data, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	for words, want := range map[string]string{
		`=HYPERLINK("x")`: `'=HYPERLINK("x")`, "0123": "'0123", "1e5": "'1e5", "@home": "'@home", "'=1": "''=1",
		"'t Hooft": "'t Hooft", "<b>&": "<b>&", "Mast 2": "Mast 2",
	} {
		if got := Text(words); got != want {
			t.Errorf("Text(%q) = %q, want %q", words, got, want)
		}
	}
}

func TestTextSurvivesTheRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := strings.TrimSpace(rapid.StringOf(rapid.RuneFrom([]rune("'=+\"01e,; \n\tЁ🦔"))).Draw(t, "words"))
		var file bytes.Buffer
		if err := Write(&file, []string{"name", "height_m"}, [][]string{{Text(words), "2"}}); err != nil {
			t.Fatal(err)
		}
		if got, err := flatten(file.String(), ""); got != words+"=2" {
			t.Fatalf("%q came back as %q, %v", words, got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("Title\nname;height_m\n\"A\nB\";1,5\n")
	f.Fuzz(func(t *testing.T, data string) {
		if got, err := flatten(data, ""); err == nil && strings.ToValidUTF8(got, "") != got {
			t.Errorf("read %q, which is not text", got)
		}
	})
}
