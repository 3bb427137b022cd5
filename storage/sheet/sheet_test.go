package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var vocabulary = NewVocabulary(
	[]Meaning{{Key: "name", Names: []string{"имя"}}, {Key: "height_m", Names: []string{"высота"}, Loose: []string{"height"}}},
	Words{Units: map[string]string{"m": "m", "ft": "ft", "фут": "ft"}, Before: []string{"site"}, After: []string{"in"}})

// flatten reads a file into "name=height" pairs.
func flatten(data, encoding string) (string, error) {
	sheets, err := Open([]byte(data), encoding)
	if err != nil {
		return "", err
	}
	table, err := Read(sheets, vocabulary, "name")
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
		"JSON":            `{"sites":[{"name":"Ёж","height_m":"1,5"},{"name":"B","height_m":null}]}`,
		"JSON rows":       `[["name","height_m"],["Ёж","1,5"],["B"]]`,
		"ODS":             ods(t, odsRows),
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
	f.Add(`{"data":[{"name":"A","height":{"m":[1,2]}}]}`)
	f.Add("Title\nname;height_m\n\"A\nB\";1,5\n")
	f.Fuzz(func(t *testing.T, data string) {
		if got, err := flatten(data, ""); err == nil && strings.ToValidUTF8(got, "") != got {
			t.Errorf("read %q, which is not text", got)
		}
	})
}

// odsRows has what LibreOffice writes: merged titles, comments, and empty cells and rows by the thousand.
const odsRows = `<table:table-row><table:table-cell table:number-columns-spanned="2"><text:p>Sites</text:p></table:table-cell>
<table:covered-table-cell/></table:table-row>
<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>
<table:table-row><table:table-cell><text:p>name</text:p></table:table-cell><table:table-cell table:number-columns-repeated="2"/>
<table:table-cell><text:p>Height<text:s/><text:span>(m)</text:span></text:p></table:table-cell></table:table-row>
<table:table-row><table:table-cell><office:annotation><text:p>Ask first</text:p></office:annotation><text:p>Ёж</text:p></table:table-cell>
<table:table-cell table:number-columns-repeated="3"><text:p>1,5</text:p></table:table-cell></table:table-row>
<table:table-row><table:table-cell><text:p>B</text:p></table:table-cell></table:table-row>
<table:table-row table:number-rows-repeated="1048570"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>`

func zipped(tb testing.TB, files ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		file, err := archive.Create(files[i])
		if err != nil {
			tb.Fatal(err)
		}
		_, _ = file.Write([]byte(files[i+1])) // to memory
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return data.String()
}

func ods(tb testing.TB, rows string) string {
	return zipped(tb, "content.xml", `<office:spreadsheet><table:table table:name="A">`+rows+`</table:table></office:spreadsheet>`)
}

func xlsx(tb testing.TB, rows string) string {
	const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	related := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r1" Type="` +
			relations + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	return zipped(tb, "_rels/.rels", related("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml", `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="`+relations+
			`"><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>`,
		"xl/worksheets/sheet1.xml", `<worksheet><sheetData>`+rows+`</sheetData></worksheet>`)
}

const xlsxRows = `<row r="2"><c r="A2" t="inlineStr"><is><t>name</t></is></c><c r="C2" t="str"><v>height</v></c></row>
<row r="4"><c r="A4"><v>2.084299248E9</v></c><c r="C4"><v>1.2345</v></c></row>`

func TestAWorkbookGivesWhatItStores(t *testing.T) {
	rounded := `<table-row><table-cell><p>name</p></table-cell><table-cell><p>height</p></table-cell></table-row><table-row>
		<table-cell><p>2084299248</p></table-cell><table-cell value-type="float" value="1.2345"><p>1,2</p></table-cell></table-row>`
	for _, data := range []string{xlsx(t, xlsxRows), ods(t, rounded)} {
		if got, err := flatten(data, ""); got != "2084299248=1.2345" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestAWorkbookCannotGrowPastTheLimits(t *testing.T) {
	for rows, want := range map[string]error{
		`<table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="1000"><p>x</p></table-cell></table-row>`: errTooManyCells,
		`<table-row><table-cell number-columns-repeated="99999999999"/><table-cell><p>x</p></table-cell></table-row>`:            errTooManyCells,
		strings.Repeat("<span>", 100): ErrTooDeep,
	} {
		if _, err := Open([]byte(ods(t, rows)), ""); !errors.Is(err, want) {
			t.Errorf("%.40s: got %v", rows, err)
		}
	}
}

func TestHeadings(t *testing.T) {
	for heading, want := range map[string][2]string{
		"Height (m)": {"height_m", ""}, "site height in ft": {"height_m", "ft"}, "heightFt": {"height_m", "ft"},
		"ВЫСОТА, фут": {"height_m", "ft"}, "Height (m/ft)": {"height_m", SeveralUnits}, "user.name": {"name", ""},
		"Height above sea level": {}, "Tree height": {},
	} {
		if c := vocabulary.Column(heading); c.Key != want[0] || c.Unit != want[1] {
			t.Errorf("%s: %+v", heading, c)
		}
	}
}

// FuzzWorkbook changes the XML, since a change to the archive itself would only fail its checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(odsRows)
	f.Add(xlsxRows)
	f.Fuzz(func(t *testing.T, rows string) {
		for _, data := range []string{ods(t, rows), xlsx(t, rows)} {
			if got, err := flatten(data, ""); err == nil && strings.ToValidUTF8(got, "") != got {
				t.Errorf("read %q, which is not text", got)
			}
		}
	})
}
