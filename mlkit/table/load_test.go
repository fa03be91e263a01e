package table_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/table"
)

func write(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, text string, options table.Options) *table.File {
	t.Helper()
	file, err := table.Load(write(t, text), options)
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return file
}

func shown(x mlkit.Rows) string {
	var rows []string
	for _, row := range x.(mlkit.Raw[table.Row]) {
		rows = append(rows, row.String())
	}
	return strings.Join(rows, " | ")
}

// oneColumn returns a file with the given cells, and a label beside them.
func oneColumn(name string, cells ...string) string {
	text := name + ";y\n"
	for i, cell := range cells {
		text += fmt.Sprintf("%s;%c\n", cell, 'a'+i%2)
	}
	return text
}

func TestValuesAsPeopleWriteThem(t *testing.T) {
	for cells, want := range map[string]string{
		"1,5|-2,25|1.234":                         "1.5|-2.25|1234",
		"1.5|1,234|1,234,567.5|12,34,567":         "1.5|1234|1234567.5|1234567",
		"1\u00a0234,5|1 000|0,125":                "1234.5|1000|0.125",
		"1'234.5|1e3|１２|−4|'7'":                   "1234.5|1000|12|-4|7",
		"$1,200.50|-$5|$-6|($7)|8 USD":            "1200.5|-5|-6|-7|8",
		"5-|1.234,50-|7|2,5 −|3- €|4 EUR-|5%-":    "-5|-1234.5|7|-2.5|-3|-4|-0.05",
		"5-|1,234.50-|$6-|1e-2":                   "-5|-1234.5|-6|0.01",
		"4|9|2|5,-":                               "4|9|2|",
		"4|9|2|5.-":                               "4|9|2|",
		"4|9|2|-5-":                               "4|9|2|",
		"4|9|2|(5-)":                              "4|9|2|",
		"4|9|2|+5-":                               "4|9|2|",
		"4|9|2|5--":                               "4|9|2|",
		"65-|65-|18-24|65-":                       "65-|65-|18-24|65-",
		"1|2-|3|2+|2|3-":                          "1|2-|3|2+|2|3-",
		"12,5%|7 %|0,5":                           "0.125|0.07|0.5",
		"1.5|2,5|3.5":                             "1.5|2.5|3.5",
		"4|9|NA|?|-|#DIV/0!|inf|5":                "4|9||||||5",
		"4|9|2|10²":                               "4|9|2|",
		"4|9|2|about 5":                           "4|9|2|",
		"2024-01-31|2024/2/1|3 Mar 2024":          "2024-01-31|2024-02-01|2024-03-03",
		"01/02/2024|13/02/2024":                   "2024-02-01|2024-02-13",
		"01/02/24|2/13/2024 1:30 PM":              "2024-01-02|2024-02-13 13:30:00",
		"24-01-31|99-12-01":                       "2024-01-31|1999-12-01",
		"24-01-31|24-01-99":                       "2031-01-24|1999-01-24",
		"01.02.2024|03.02.2024":                   "2024-02-01|2024-02-03",
		"2024-01-31T23:00:00-02:00|May 4, 2020":   "2024-02-01 01:00:00|2020-05-04",
		"Oslo| OSLO |oslo.|Ｏslo|n/a|Zu\u0308rich": "oslo|oslo|oslo|oslo||zürich",
	} {
		got := shown(load(t, oneColumn("v", strings.Split(cells, "|")...), table.Options{}).Data.X)
		if got = strings.ReplaceAll(strings.ReplaceAll(got, "v=", ""), " | ", "|"); got != want {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}

func TestMarksWithAMinusAreNotNumbers(t *testing.T) {
	// Most cells could be numbers, which would make the first row one of units.
	file := load(t, "maths;art;final\n2+;3+;2+\n"+strings.Repeat("2-;1-;2-\n3-;2-;1\n2+;1+;3\n", 5), table.Options{})
	if got := shown(file.Data.X); !strings.HasPrefix(got, "maths=2+, art=3+ | maths=2-, art=1- |") {
		t.Error(got)
	}
	later := must.Get(file.Schema.Load(write(t, "maths;art;final\n2-;1-;2-\n3-;2-;1\n"), table.Options{}))
	if got := shown(later.Data.X); got != "maths=2-, art=1- | maths=3-, art=2-" || !slices.Equal(later.Data.Labels, []string{"2-", "1"}) {
		t.Error(got, later.Data.Labels)
	}
}

func TestAmountsToPredictMayEndInAMinus(t *testing.T) {
	file := load(t, "town;balance\nUlm;1.234,50-\nBonn;7,25-\nUlm;3,00\n", table.Options{})
	if !slices.Equal(file.Data.Values, []float64{-1234.5, -7.25, 3}) {
		t.Error(file.Data.Values)
	}
}

func TestAmbiguityIsNamedAndCanBeSettled(t *testing.T) {
	numbers, dates := oneColumn("v", "980", "1.234"), oneColumn("v", "01/01/2024", "01/02/2024")
	_, err := table.Load(write(t, numbers), table.Options{})
	wantError(t, err, "data.csv: line 3", `"1.234"`, "Decimal")
	_, err = table.Load(write(t, dates), table.Options{})
	wantError(t, err, "data.csv: line 3", `"01/02/2024"`, "Dates")

	if got := shown(load(t, numbers, table.Options{Format: table.Format{Decimal: ','}}).Data.X); got != "v=980 | v=1234" {
		t.Error(got)
	}
	if got := shown(load(t, dates, table.Options{Dates: table.MonthFirst}).Data.X); got != "v=2024-01-01 | v=2024-01-02" {
		t.Error(got)
	}
}

func TestAShortYearMayComeFirst(t *testing.T) {
	dates := oneColumn("v", "24-01-31", "24-02-01")
	_, err := table.Load(write(t, dates), table.Options{})
	wantError(t, err, "line 2", `"24-01-31"`, `to "day first" or "year first"`)
	schema := load(t, dates, table.Options{Dates: table.YearFirst}).Schema
	if got := shown(must.Get(schema.Load(write(t, dates), table.Options{})).Data.X); got != "v=2024-01-31 | v=2024-02-01" {
		t.Error(got)
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		name string
		cell func(i int) any
		want table.Kind
	}{
		{"weight", func(i int) any { return i * i }, table.Number},
		{"Year", func(i int) any { return 1980 + i }, table.Number},
		{"valid", func(i int) any { return i * i }, table.Number},
		{"NO", func(i int) any { return float64(i%9) / 4 }, table.Number},
		{"flag", func(i int) any { return []string{"1", ""}[i%2] }, table.Number},
		{"children", func(i int) any { return []string{"0", "1", "2", "0", "1", "2", "0", "1", "2", "0", "1", "3+"}[i%12] }, table.Category},
		{"store_id", func(i int) any { return i % 4 }, table.Category},
		{"answer", func(i int) any { return []string{"I do not agree", "I agree with it"}[i%2] }, table.Category},
		{"note", func(i int) any { return fmt.Sprint("it came on day ", i) }, table.Text},
		{"note", func(i int) any { return "今天天气很好" + string(rune('一'+i)) }, table.Text},
		{"PassengerId", func(i int) any { return i * i }, table.ID},
		{"case", func(i int) any { return 500 + i*7%40 }, table.ID},
		{"code", func(i int) any { return fmt.Sprint("A-", i*i) }, table.ID},
		{"", func(i int) any { return i }, table.ID},
		{"site", func(int) any { return "main" }, table.Constant},
		{"spare", func(int) any { return "" }, table.Constant},
	} {
		text := c.name + ",other,y\n"
		for i := range 40 {
			text += fmt.Sprintf("%v,%d.5,%d\n", c.cell(i), i%7, i%2)
		}
		if got := load(t, text, table.Options{}).Schema.Columns[0].Kind; got != c.want {
			t.Errorf("%q, with values such as %v, is %s, want %s", c.name, c.cell(1), got, c.want)
		}
	}
	if got := shown(load(t, oneColumn("n", "1", "2", "3"), table.Options{}).Data.X); got != "n=1 | n=2 | n=3" {
		t.Errorf("a lone feature that counts up gave %s", got)
	}
}

func TestLabels(t *testing.T) {
	const text = "id,size,grade,price,sold\n1,3,1,10.5,Yes\n2,3,2.0,20,'no'\n3,5,1,,yes \n4,3,3,40,NA\n5,9,2,10.5,YES.\n6,8,3,7,yes\n"
	for _, c := range []struct {
		options table.Options
		want    string
	}{
		{table.Options{}, `[yes no yes yes yes] [] [line 5: no label, only "NA"]`},
		{table.Options{Label: " GRADE"}, "[1 2 1 3 2 3] [] []"},
		{table.Options{Label: "3", Target: table.Values}, "[] [1 2 1 3 2 3] []"},
		{table.Options{Label: "price"}, "[] [10.5 20 40 10.5 7] [line 4: no label]"},
		{table.Options{Label: "price", Target: table.Classes}, "[10.5 20 40 10.5 7] [] [line 4: no label]"},
	} {
		file := load(t, text, c.options)
		if got := fmt.Sprint(file.Data.Labels, file.Data.Values, file.Skipped); got != c.want || file.Data.Check() != nil {
			t.Errorf("%+v: got %s", c.options, got)
		}
	}
	file := load(t, text, table.Options{Kinds: map[string]table.Kind{"grade": table.Ignored, "4": table.Ignored}})
	if got := file.Data.Duplicates(); !reflect.DeepEqual(got, [][]int{{0, 1}}) || file.Data.ID(3) != "5" {
		t.Errorf("the duplicates are %v among %v", got, file.Data.IDs)
	}
	for want, options := range map[string]table.Options{
		`no column "6"`:                  {Label: "6"},
		`line 2: "Yes" in column "sold"`: {Target: table.Values},
		`is not a date`:                  {Kinds: map[string]table.Kind{"size": table.Date}},
		`cannot be "colour"`:             {Kinds: map[string]table.Kind{"size": "colour"}},
	} {
		_, err := table.Load(write(t, text), options)
		wantError(t, err, want)
	}
}

func TestAMeasurementIsNotTheLabelForWantOfAnother(t *testing.T) {
	_, err := table.Load(write(t, "size,age,price\n1.5,3.1,9\n2.5,4.2,9\n3.5,1.3,9\n"), table.Options{})
	wantError(t, err, `the last column, "price"`, "Label")
	if got := load(t, "sold,age,site\n0,3.1,x\n1,4.2,x\n0,1.3,x\n", table.Options{}).Data.Labels; !slices.Equal(got, []string{"0", "1", "0"}) {
		t.Errorf("the labels are %q", got)
	}
}

func TestNewFilesAreReadLikeTheTrainingFile(t *testing.T) {
	schema := load(t, "id,zip,Size m2,sold\n1,100,1.5,Yes\n2,100,2.5,No\n3,200,4,No\n4,200,3,No\n", table.Options{}).Schema
	for text, labels := range map[string][]string{
		"id,zip,Size m2,sold\n7,200,2.5,YES\n8,300,,no\n":   {"Yes", "No"},
		"SIZE_M2;extra;Zip\n2,5;x;200\nn/a;y;300\n":         nil,
		"Title\n\nsold,size m2,zip\n,2.5,200.0\nYes,,300\n": nil,
		"7,200,2.5\n8,300,\n":                               nil,
		"7,200,2.5,yes\n8,300,?,no\n":                       {"Yes", "No"},
	} {
		file, err := schema.Load(write(t, text), table.Options{})
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := shown(file.Data.X); got != "zip=200, Size m2=2.5 | zip=300, Size m2=" || !slices.Equal(file.Data.Labels, labels) {
			t.Errorf("%q: got %s and %v", text, got, file.Data.Labels)
		}
	}
	for text, want := range map[string]string{
		"id,zip,area\n1,100,2\n":       `needs the columns "Size m2"`,
		"a,b,c\n1,100,2\n":             `needs the columns "zip" "Size m2"`,
		"1,2\n3,4\n":                   "the training file had 4",
		"zip,size m2\n1,big\n2,tiny\n": `line 2: "big"`,
	} {
		_, err := schema.Load(write(t, text), table.Options{})
		wantError(t, err, "data.csv", want)
	}
	_, err := schema.Rows(map[string]string{"zip": "1", "size m2": "big"})
	wantError(t, err, `"big" in column "Size m2" is not a number`)
}

func TestEmptyLastColumnShiftsNothing(t *testing.T) {
	classes := load(t, "class,a,b\n1,1.5,7\n0,2.5,9\n1,4,3\n", table.Options{}).Schema
	for text, want := range map[string]string{
		"1,5,\n0,6,\n": "a=5, b= | a=6, b=",
		",5,\n,6,\n":   "a=5, b= | a=6, b=",
		"5,\n6,\n":     "a=5, b= | a=6, b=",
		"5,7,\n6,8,\n": "a=5, b=7 | a=6, b=8",
	} {
		if file, err := classes.Load(write(t, text), table.Options{}); err != nil || shown(file.Data.X) != want {
			t.Errorf("%q gave %v, %v", text, file, err)
		}
	}
	values := load(t, "target,a,b\n1.5,1.5,7\n0.5,2.5,9\n3,4,3\n", table.Options{}).Schema
	_, err := values.Load(write(t, "1,5,\n0,6,\n"), table.Options{})
	wantError(t, err, "line 1", "may be the label or a feature")
}

func TestShortRowThatIsShiftedIsRefused(t *testing.T) {
	const rows = "class,age,city\na,31,Oslo\nb,45,Rome\na,27,Oslo\nb,52,Rome\n"
	file := load(t, rows+"a,60\n", table.Options{})
	if got := shown(file.Data.X); !strings.HasSuffix(got, "age=60, city=") {
		t.Errorf("a row that ends early gave %s", got)
	}
	shifted := write(t, rows+"a,Oslo\n")
	_, err := table.Load(shifted, table.Options{})
	wantError(t, err, "line 6", "too few cells", `"age"`)
	_, err = file.Schema.Load(shifted, table.Options{})
	wantError(t, err, "line 6", "too few cells", `"age"`)
}

func TestNewFileOfOneColumn(t *testing.T) {
	schema := load(t, "größe,price\n1.5,10\n4,25.5\n3,7\n", table.Options{}).Schema
	for _, text := range []string{"GRÖSSE\n1,5\n2,5\n", "1.5\n2.5\n"} {
		if got := shown(must.Get(schema.Load(write(t, text), table.Options{})).Data.X); got != "größe=1.5 | größe=2.5" {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestNewTextsOneALine(t *testing.T) {
	const train = "ham\tsee you at noon\nspam\twin a free prize\nham\tare you home yet\nham\tI will be late\n"
	for _, header := range []string{"", "kind\tbody\n"} {
		schema := load(t, header+train, table.Options{}).Schema
		for _, text := range []string{"hi\n", "hi\nok\n", "hi, you\nwin, win\n", "hi\nwell, yes, no\nok, then\n"} {
			file, err := schema.Load(write(t, text), table.Options{})
			want := schema.Columns[1].Name + "=" + strings.ReplaceAll(strings.TrimSpace(text), "\n", " | "+schema.Columns[1].Name+"=")
			if err != nil || shown(file.Data.X) != want {
				t.Errorf("%q after %q: got %v, %v", text, header, file, err)
			}
		}
		if file := must.Get(schema.Load(write(t, "ham,please\nspam,no\nham,yes\n"), table.Options{})); len(file.Data.Labels) != 3 {
			t.Errorf("labelled texts gave %v", shown(file.Data.X))
		}
		_, err := schema.Load(write(t, "id,when,message\n1,2,hi\n"), table.Options{})
		wantError(t, err, "3 columns")
	}
}

func TestPublicDataSets(t *testing.T) {
	folder := os.Getenv("MLCOURSE_TEST_DATA")
	if folder == "" {
		t.Skip("MLCOURSE_TEST_DATA is not set")
	}
	for name, want := range map[string]string{"SMSSpamCollection": "5574 [ham spam] 0", "mammography.csv": "11183 [-1 1] 0"} {
		file := must.Get(table.Load(filepath.Join(folder, name), table.Options{}))
		if got := fmt.Sprint(file.Data.Len(), file.Data.Classes(), len(file.Skipped)); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestLineOfMetadataAboveNumbers(t *testing.T) {
	file := load(t, "3,8,ill,well\n1.5,2,3,4,5,6,7,8,0\n2.5,1,4,3,6,5,8,7,1\n3.5,5,5,5,1,1,2,2,1\n", table.Options{})
	if file.Schema.Named || fmt.Sprint(file.Data.Labels, file.Skipped) != "[0 1 1] [line 1: above the table]" {
		t.Errorf("got %v", file)
	}
}
