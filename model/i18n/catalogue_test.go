package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// literal evaluates a string literal or a sum of them.
func literal(e ast.Expr) (string, bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		s, err := strconv.Unquote(e.Value)
		return s, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(e.X)
		right, rightOK := literal(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

func takesMessage(call *ast.CallExpr, pkg string) bool {
	name := call.Fun
	if selector, ok := name.(*ast.SelectorExpr); ok {
		owner, _ := selector.X.(*ast.Ident)
		name, pkg = selector.Sel, owner.String()
	}
	ident, ok := name.(*ast.Ident)
	return ok && pkg == "i18n" && slices.Contains([]string{"T", "Errorf", "Msg"}, ident.Name)
}

// messagesInSource finds every message of the program, with a file that uses it.
func messagesInSource(t *testing.T) map[string]string {
	t.Helper()
	messages := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !takesMessage(call, file.Name.Name) {
				continue
			}
			if text, ok := literal(call.Args[0]); ok {
				messages[text] = strings.TrimPrefix(path, "../../")
			} else if file.Name.Name != "i18n" {
				t.Errorf("%s: a message is not a literal", path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

var verb = regexp.MustCompile(`%[-+# 0-9.*]*(?:\[(\d+)\])?[0-9.]*([a-zA-Z%]?)`)

// verbs maps each argument that a format uses to its verb. Argument 0 marks a stray percent sign.
func verbs(format string) map[int]string {
	found, next := map[int]string{}, 1
	for _, m := range verb.FindAllStringSubmatch(format, -1) {
		if m[1] != "" {
			next, _ = strconv.Atoi(m[1])
		}
		switch {
		case m[0] == "%%":
		case m[2] == "" || m[2] == "w" || strings.Contains(m[0], " "):
			found[0] = m[0]
		default:
			found[next] = m[2]
			next++
		}
	}
	return found
}

func TestCatalogueMatchesTheSource(t *testing.T) {
	messages := messagesInSource(t)
	translated := map[Language]map[string]string{English: {}, Russian: {}}
	for _, l := range Languages {
		newPrinter(l)
		for file, entries := range readCatalogue(l) {
			for key, entry := range entries {
				if twin := translated[l][key]; twin != "" {
					t.Errorf("%q is in both %s and %s", key, twin, file)
				}
				translated[l][key] = file
				if messages[key] == "" {
					t.Errorf("%s: no code uses %q", file, key)
				}
				if l == Russian && entry.Arg > 0 && (entry.One == "" || entry.Few == "" || entry.Many == "") {
					t.Errorf("%s: %q needs the forms one, few and many", file, key)
				}
				for _, form := range []string{entry.One, entry.Few, entry.Many, entry.Other} {
					if form != "" && !maps.Equal(verbs(form), verbs(key)) {
						t.Errorf("%s: %q takes other arguments than %q", file, form, key)
					}
				}
			}
		}
	}
	var missing []string
	for key, file := range messages {
		if bad, found := verbs(key)[0]; found {
			t.Errorf("%s: %q has the bad verb %q: write %%%% for a percent sign and %%v for an error", file, key, bad)
		}
		if translated[Russian][key] == "" && strings.ContainsFunc(verb.ReplaceAllString(key, ""), unicode.IsLetter) {
			missing = append(missing, file+": "+strconv.Quote(key))
		}
	}
	if len(missing) > 0 {
		slices.Sort(missing)
		t.Errorf("no Russian for:\n%s", strings.Join(missing, "\n"))
	}
}

// The firmware's rules are numbered for the code and its documents, which a user does not have at hand.
func TestNoMessageCitesARuleByItsNumber(t *testing.T) {
	rule := regexp.MustCompile(`\bF-\d`)
	for key, file := range messagesInSource(t) {
		if rule.MatchString(key) {
			t.Errorf("%s: say what the rule is, or leave it out: %q", file, key)
		}
	}
}
