//go:build browser

package report

import (
	"context"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// chromium drives headless Chromium over the DevTools protocol.
type chromium struct {
	ctx  context.Context
	stop context.CancelFunc
}

func startChromium(_, downloadDirectory string, events *eventLog) (driver, error) {
	ctx, cancelAllocator := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	ctx, cancelContext := chromedp.NewContext(ctx)
	c := chromium{ctx, func() { cancelContext(); cancelAllocator() }}
	err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			events.recordRequest(event.Request.URL)
		case *runtime.EventExceptionThrown:
			events.recordError(event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if event.Entry.Level == "error" {
				events.recordError(event.Entry.Text)
			}
		}
	})
	if err == nil {
		_, err = chromedp.Call(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloadDirectory})
	}
	return c, err
}

func (c chromium) close() { c.stop() }

func (c chromium) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromium) reload() error { return chromedp.Do(c.ctx, chromedp.Reload()) }

func (c chromium) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

func (c chromium) setViewport(width, height int64) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(width, height))
}

func (c chromium) clickAt(x, y, clickCount int) (err error) {
	for i := 1; i <= clickCount && err == nil; i++ {
		err = chromedp.Do(c.ctx, chromedp.MouseClickXY(float64(x), float64(y), chromedp.ClickCount(i)))
	}
	return err
}

func (c chromium) pressKey(key rune) error {
	text, isSpecial := map[rune]string{enterKey: kb.Enter, downKey: kb.ArrowDown}[key]
	if !isSpecial {
		text = string(key)
	}
	return chromedp.Do(c.ctx, chromedp.KeyEvent(text))
}

func (c chromium) updateComposition(text string) error {
	_, err := chromedp.Call(c.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: int64(len(text)), SelectionEnd: int64(len(text))})
	return err
}

func (c chromium) commitComposition(text string) error {
	_, err := chromedp.Call(c.ctx, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

func (c chromium) setFile(selector, path string) error {
	return chromedp.Do(c.ctx, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}
