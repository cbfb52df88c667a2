package eval

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"termsift/internal/text/terminal"
)

// Dimensions of the SVG, in pixels. Each list has a panel with two plots and a legend.
const (
	plotWidth, plotHeight = 320, 220
	plotLeft, plotTop     = 50, 55
	plotStep, panelHeight = 380, 320
	legendLeft, svgWidth  = 780, 930
)

// colors is the Okabe-Ito colorblind-safe palette. The run's primary ranking is black.
var colors = []string{"#000000", "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9"}

// formatStroke returns the SVG stroke attributes of rankings[i]. A web measure is dashed, in the color of the
// corresponding corpus measure.
func formatStroke(rankings []string, i int) string {
	name, web := strings.CutPrefix(rankings[i], "web_")
	if corpusIndex := slices.Index(rankings, name); web && corpusIndex >= 0 {
		return fmt.Sprintf(`stroke="%s" stroke-dasharray="6 3"`, colors[corpusIndex%len(colors)])
	}
	return fmt.Sprintf(`stroke="%s"`, colors[i%len(colors)])
}

const baselineStroke = `stroke="#777" stroke-dasharray="1 3"`

// RenderCurves renders precision and recall against the cutoff of each list, as SVG.
func RenderCurves(lists []Scores) []byte {
	var svg svgWriter
	svg.writeLine(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12">`,
		svgWidth, panelHeight*len(lists))
	svg.writeLine(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	for i, scores := range lists {
		svg.writeLine(`<g transform="translate(0 %d)">`, i*panelHeight)
		svg.drawPanel(scores)
		svg.writeLine(`</g>`)
	}
	svg.writeLine(`</svg>`)
	return svg.Bytes()
}

type svgWriter struct{ bytes.Buffer }

func (d *svgWriter) writeLine(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *svgWriter) drawText(x, y int, anchor, text string) {
	d.writeLine(`<text x="%d" y="%d" text-anchor="%s">%s</text>`, x, y, anchor, html.EscapeString(terminal.Sanitize(text)))
}

func (d *svgWriter) drawPanel(s Scores) {
	d.writeLine(`<g font-size="15" font-weight="bold">`)
	d.drawText(plotLeft, 24, "start", fmt.Sprintf("%s (%s)", s.Title(), s.Standard))
	d.writeLine(`</g>`)

	var precision, recall [][]float64
	var baseline, diagonal [101]float64
	for percent := range baseline {
		baseline[percent] = s.ComputeBaseline()
		// Expected recall of a random sample of the pool; a term ranking contains only a subset of the pool.
		diagonal[percent] = float64(percent) / 100 * min(1, float64(s.Curves[0].Judged)/float64(s.Judged))
	}
	for i, curve := range s.Curves {
		precision, recall = append(precision, curve.Precision[:]), append(recall, curve.Recall[:])
		d.drawLegendEntry(i, formatStroke(s.Rankings, i), fmt.Sprintf("%s, AP %.1f", curve.Ranking, 100*curve.AveragePrecision))
	}
	d.drawLegendEntry(len(s.Curves), baselineStroke, "baseline")
	d.drawPlot(plotLeft, "precision", s.List, precision, baseline[:])
	d.drawPlot(plotLeft+plotStep, "recall", s.List, recall, diagonal[:])
}

func (d *svgWriter) drawLegendEntry(index int, strokeAttributes, label string) {
	y := plotTop + 8 + 20*index
	d.writeLine(`<path d="M%d %dh22" stroke-width="2" %s/>`, legendLeft-10, y, strokeAttributes)
	d.drawText(legendLeft+18, y+4, "start", label)
}

func (d *svgWriter) drawPlot(left int, title string, list List, curves [][]float64, baseline []float64) {
	d.writeLine(`<g transform="translate(%d %d)">`, left, plotTop)
	d.drawText(0, -10, "start", title)
	d.drawText(plotWidth/2, plotHeight+34, "middle", "rows taken")
	for percent := 0; percent <= 100; percent += 20 {
		x, y := plotWidth*percent/100, plotHeight-plotHeight*percent/100
		d.writeLine(`<path d="M%d 0V%dM0 %dH%d" stroke="#e4e4e4"/>`, x, plotHeight, y, plotWidth)
		d.drawText(x, plotHeight+16, "middle", list.FormatCutoff(percent))
		d.drawText(-6, y+4, "end", fmt.Sprintf("%d%%", percent))
	}
	d.drawLine(baseline, baselineStroke)
	for i, values := range slices.Backward(curves) {
		d.drawLine(values, formatStroke(list.Rankings, i))
	}
	d.writeLine(`</g>`)
}

func (d *svgWriter) drawLine(values []float64, strokeAttributes string) {
	var points []byte
	for percent, value := range values {
		if !math.IsNaN(value) {
			points = fmt.Appendf(points, "%.0f,%.1f ", plotWidth*float64(percent)/100, plotHeight*(1-value))
		}
	}
	d.writeLine(`<polyline fill="none" stroke-width="1.5" %s points="%s"/>`, strokeAttributes, bytes.TrimSpace(points))
}
