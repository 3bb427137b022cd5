package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"meshplan/app/answer"
)

// plainText sets a Markdown page as lines for a terminal, with no markup left in them.
func plainText(markdown string, width int) []string {
	source := markdownSource(markdown)
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	return source.blocks(parser.Parse(text.NewReader(source)), width)
}

// markdownSource is the text that the nodes of a parsed page point into.
type markdownSource []byte

// blocks sets the children of a node, with an empty line between them.
func (m markdownSource) blocks(parent ast.Node, width int) []string {
	var lines []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, m.block(node, width)...)
	}
	return lines
}

func (m markdownSource) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Heading:
		title, rule := m.words(node), "-"
		if node.Level == 1 {
			rule = "="
		}
		return []string{title, strings.Repeat(rule, uniseg.StringWidth(title))}
	case *ast.List:
		return m.list(node, width)
	case *tableast.Table:
		return m.table(node, width)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		code := strings.TrimSuffix(string(node.Lines().Value(m)), "\n")
		return hangUnder("    ", strings.Split(code, "\n"))
	}
	return wrap(m.words(node), width)
}

func (m markdownSource) list(list *ast.List, width int) []string {
	var lines []string
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "• "
		if list.IsOrdered() {
			marker = fmt.Sprintf("%d. ", number)
			number++
		}
		lines = append(lines, hangUnder(marker, m.blocks(item, width-uniseg.StringWidth(marker)))...)
	}
	return lines
}

// table aligns the columns if they fit. If not, each row becomes a list item that names its cells.
func (m markdownSource) table(table *tableast.Table, width int) []string {
	var rows [][]string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, m.words(cell))
		}
		rows = append(rows, cells)
	}
	header, rows := rows[0], rows[1:]
	cells := answer.Titled(header...)
	for _, row := range rows {
		cells.AddWords(row...)
	}
	aligned := alignTable(cells)
	if !slices.ContainsFunc(aligned, func(line string) bool { return uniseg.StringWidth(line) > width }) {
		return aligned
	}
	var lines []string
	for _, row := range rows {
		var item []string
		for i, cell := range row {
			item = append(item, wrap(header[i]+": "+cell, width-2)...)
		}
		lines = append(lines, hangUnder("• ", item)...)
	}
	return lines
}

// words returns the text inside a node, on one line.
func (m markdownSource) words(parent ast.Node) string {
	var words strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			words.Write(util.UnescapePunctuations(node.Value(m)))
			if node.SoftLineBreak() || node.HardLineBreak() {
				words.WriteString(" ")
			}
		case *ast.AutoLink:
			words.Write(node.URL(m))
		case *ast.Link:
			fmt.Fprintf(&words, "%s (%s)", m.words(node), node.Destination)
		default:
			words.WriteString(m.words(node))
		}
	}
	return words.String()
}

// hangUnder puts a marker before the first line, and indents the others to match.
func hangUnder(marker string, lines []string) []string {
	hung := make([]string, len(lines))
	for i, line := range lines {
		hung[i] = strings.TrimRight(marker+line, " ")
		marker = strings.Repeat(" ", uniseg.StringWidth(marker))
	}
	return hung
}
