package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"termsift/internal/corpus"
	"termsift/internal/engine/progress"
	"termsift/internal/text/terminal"
)

// progressDisplay shows a run's progress: as a bar on a terminal, and elsewhere as plain lines.
type progressDisplay struct {
	out           io.Writer
	totalBytes    int64
	bar           *progressbar.ProgressBar
	line          string // the last line printed
	startTime     time.Time
	lastPrintTime time.Time
}

func newProgressDisplay(out io.Writer, listing *corpus.Listing, verbose bool) *progressDisplay {
	d := &progressDisplay{out: out, startTime: time.Now()}
	for _, file := range listing.Files {
		d.totalBytes += file.Size
	}
	fmt.Fprintf(out, "Reading %s (%s)\n", terminal.FormatCount(int64(len(listing.Files)), "file"), humanize.Bytes(uint64(d.totalBytes)))
	if file, ok := out.(*os.File); ok && !verbose && term.IsTerminal(int(file.Fd())) {
		// One more than the total, so that the bar remains visible and shows the later stages.
		d.bar = progressbar.NewOptions64(d.totalBytes+1, progressbar.OptionSetWriter(out),
			progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(true), progressbar.OptionUseANSICodes(true))
	}
	return d
}

func (d *progressDisplay) update(state progress.State) {
	doneBytes := min(state.Bytes, d.totalBytes)
	if state.Activity == "" {
		state.Activity = "starting"
	}
	if d.bar != nil {
		d.bar.Describe(fmt.Sprintf("%-16s", state.Activity))
		_ = d.bar.Set64(doneBytes) // fails only above the maximum
		return
	}
	line := state.Activity
	if state.Activity == progress.Analyzing {
		line += fmt.Sprintf(" %d%%", 100*doneBytes/max(d.totalBytes, 1))
	}
	// The interval between lines grows with the elapsed time, which bounds the log of a long run.
	if elapsed := time.Since(d.startTime); line != d.line && time.Since(d.lastPrintTime) > min(max(elapsed/5, 2*time.Second), time.Minute) {
		fmt.Fprintf(d.out, "%6s  %s\n", elapsed.Round(time.Second), line)
		d.line, d.lastPrintTime = line, time.Now()
	}
}

func (d *progressDisplay) close() {
	if d.bar != nil {
		_ = d.bar.Clear() // a failure is only cosmetic
	}
}
