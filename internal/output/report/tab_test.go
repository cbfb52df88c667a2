//go:build browser

package report

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// The WebDriver code points of special keys.
const (
	enterKey = '\ue007'
	downKey  = '\ue015'
)

// driver controls one tab of a browser.
type driver interface {
	navigate(url string) error
	reload() error
	evaluate(expression string) (string, error) // awaits a promise
	setViewport(width, height int64) error
	clickAt(x, y, clickCount int) error
	pressKey(key rune) error
	updateComposition(text string) error
	commitComposition(text string) error
	setFile(selector, path string) error
	close()
}

// eventLog collects the events that fail a test: network requests, uncaught exceptions and console errors.
type eventLog struct {
	mutex    sync.Mutex
	messages []string
}

func (l *eventLog) recordError(message string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.messages = append(l.messages, message)
}

func (l *eventLog) recordRequest(url string) {
	if scheme, _, _ := strings.Cut(url, ":"); !slices.Contains([]string{"file", "data", "blob", "about"}, scheme) {
		l.recordError("unexpected request for " + url)
	}
}

func (l *eventLog) takeMessages() (messages []string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	messages, l.messages = l.messages, nil
	return messages
}

// session is a browser process, which starts on first use and serves all tests.
type session struct {
	start     func(profileDirectory, downloadDirectory string, events *eventLog) (driver, error)
	driver    driver
	err       error
	directory string // of the profile and the downloads
	events    eventLog
}

var sessions = map[string]*session{"chromium": {start: startChromium}, "firefox": {start: startFirefox}}

func TestMain(m *testing.M) {
	m.Run()
	for _, s := range sessions {
		if s.driver != nil {
			s.driver.close()
			_ = os.RemoveAll(s.directory)
		}
	}
}

// tab is a report opened from a file:// URL.
type tab struct {
	testing.TB
	*session
	url string
}

func (s *session) openReport(t testing.TB, page []byte, hash string) tab {
	if s.driver == nil {
		if s.directory, s.err = os.MkdirTemp("", "termsift-browser"); s.err == nil {
			s.driver, s.err = s.start(s.directory, s.directory, &s.events)
		}
	}
	path := filepath.Join(t.TempDir(), "latest", results.ReportFile) // the output directory separates the tests' labels
	b := tab{t, s, "file://" + filepath.ToSlash(path)}
	b.requireNoError(s.err)
	b.requireNoError(storage.WriteFile(t.Context(), path, page))
	t.Cleanup(func() {
		for _, message := range s.events.takeMessages() {
			t.Error(message)
		}
	})
	b.setWidth(1400)
	b.openURL(b.url + "#" + hash)
	return b
}

// runInBrowsers runs test as a subtest for each browser, with page opened at hash.
func runInBrowsers(t *testing.T, page []byte, hash string, test func(b tab)) {
	for _, name := range slices.Sorted(maps.Keys(sessions)) {
		t.Run(name, func(t *testing.T) { test(sessions[name].openReport(t, page, hash)) })
	}
}

func (b tab) requireNoError(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// openURL loads url as a new document.
func (b tab) openURL(url string) {
	b.Helper()
	b.requireNoError(b.driver.navigate("about:blank"))
	b.requireNoError(b.driver.navigate(url))
}

func (b tab) evaluate(expression string) string {
	b.Helper()
	value, err := b.driver.evaluate("Promise.resolve(" + expression + ").then(String)")
	b.requireNoError(err)
	return value
}

func (b tab) setWidth(width int64)  { b.Helper(); b.requireNoError(b.driver.setViewport(width, 800)) }
func (b tab) reload()               { b.Helper(); b.requireNoError(b.driver.reload()) }
func (b tab) goBack()               { b.Helper(); b.evaluate("history.back()") }
func (b tab) click(selector string) { b.Helper(); b.clickRepeatedly(selector, 1) }

func (b tab) clickRepeatedly(selector string, clickCount int) {
	b.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	b.waitForValue(element+"?.checkVisibility()", "true")
	var x, y int
	_, err := fmt.Sscanf(b.evaluate(`((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
	})(`+element+`)`), "%d,%d", &x, &y)
	b.requireNoError(err)
	b.requireNoError(b.driver.clickAt(x, y, clickCount))
}

func (b tab) pressKeys(keys string) {
	b.Helper()
	for _, key := range keys {
		b.requireNoError(b.driver.pressKey(key))
	}
}

// focusInput focuses an input and selects its text, so that typing replaces it.
func (b tab) focusInput(selector string) {
	b.Helper()
	b.click(selector)
	b.evaluate("document.activeElement.select()")
}

func (b tab) search(text string) {
	b.Helper()
	b.focusInput(".tools input")
	b.pressKeys(text + string(enterKey))
}

// selectOption focuses a drop-down list, and chooses the option with that text. A headless browser has no popup to click.
func (b tab) selectOption(name, text string) {
	b.Helper()
	b.evaluate(fmt.Sprintf(`((select) => {
		select.focus();
		select.value = %q;
		select.dispatchEvent(new Event("change", { bubbles: true }));
	})(document.querySelector("select[name=%s]"))`, text, name))
}

// waitForTexts waits until the elements that match selector have these texts.
func (b tab) waitForTexts(selector string, texts ...string) {
	b.Helper()
	b.waitForValue(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent.trim()).join(" | ")`, selector), strings.Join(texts, " | "))
}

// waitForValue waits until a JavaScript expression has the expected value.
func (b tab) waitForValue(expression, expected string) {
	b.Helper()
	b.waitUntilEqual(expression, func() string { return b.evaluate(expression) }, expected)
}

func (b tab) waitUntilEqual(description string, getActual func() string, expected string) {
	b.Helper()
	for deadline := time.Now().Add(10 * time.Second); getActual() != expected; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("%s\n  actual %q\nexpected %q", description, getActual(), expected)
		}
	}
}

// saveMarks downloads the marks file, and returns its content.
func (b tab) saveMarks() string {
	b.Helper()
	path := filepath.Join(b.directory, "marks.tsv")
	b.click("#save")
	var content []byte
	b.waitUntilEqual("the download is complete", func() string {
		content, _ = os.ReadFile(path)
		return fmt.Sprint(strings.HasSuffix(string(content), "\n"))
	}, "true")
	b.requireNoError(os.Remove(path))
	return string(content)
}

func (b tab) loadMarks(content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "marks.tsv")
	b.requireNoError(os.WriteFile(path, []byte(content), 0o600))
	b.requireNoError(b.driver.setFile("#marks-file", path))
}
