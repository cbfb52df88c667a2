//go:build browser

package report

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/net/websocket"
)

// firefox drives headless Firefox over WebDriver BiDi, which it serves on a loopback port.
type firefox struct {
	command    *exec.Cmd
	connection *websocket.Conn
	events     *eventLog
	contextID  string
	commandID  int
}

type object = map[string]any

const bidiOrigin = "http://localhost"

// firefoxPreferences disable name resolution, and the services that connect without it.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.proxy.type", 0);
user_pref("services.settings.server", "data:,");
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
`

func startFirefox(profileDirectory, downloadDirectory string, events *eventLog) (driver, error) {
	f := &firefox{events: events}
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path = "firefox"
	}
	if err := os.WriteFile(filepath.Join(profileDirectory, "user.js"), fmt.Appendf(nil, firefoxPreferences, downloadDirectory), 0o600); err != nil {
		return f, err
	}
	command := exec.Command(path, "--headless", "--no-remote", "--profile", profileDirectory, "--remote-debugging-port", "0", "--remote-allow-origins", bidiOrigin)
	command.Env = append(os.Environ(), "MOZ_REMOTE_SETTINGS_DEVTOOLS=1") // enables services.settings.server
	stderr, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return f, err
	}
	f.command = command
	return f, f.connect(stderr)
}

// connect opens a session at the address that Firefox prints to stderr.
func (f *firefox) connect(stderr io.Reader) (err error) {
	var address string
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	if f.connection, err = websocket.Dial(address+"/session", "", bidiOrigin); err != nil {
		return err
	}
	var tab struct{ Context string }
	err = errors.Join(
		f.call("session.new", object{"capabilities": object{}}, nil),
		f.call("browsingContext.create", object{"type": "tab"}, &tab))
	f.contextID = tab.Context
	return errors.Join(err, f.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}, "contexts": []string{f.contextID}}, nil))
}

// call sends a command, records the events that precede its response, and decodes the response into result.
func (f *firefox) call(method string, parameters object, result any) error {
	f.commandID++
	err := errors.Join(f.connection.SetDeadline(time.Now().Add(time.Minute)),
		websocket.JSON.Send(f.connection, object{"id": f.commandID, "method": method, "params": parameters}))
	for err == nil {
		var message struct {
			ID                    int
			Type, Method, Message string
			Result                json.RawMessage
			Params                struct {
				Level, Text string
				Request     struct{ URL string }
			}
		}
		switch err = websocket.JSON.Receive(f.connection, &message); {
		case message.Method == "network.beforeRequestSent":
			f.events.recordRequest(message.Params.Request.URL)
		case message.Params.Level == "error":
			f.events.recordError(message.Params.Text)
		case message.Type == "error":
			return fmt.Errorf("%s: %s", method, message.Message)
		case message.ID == f.commandID && result == nil:
			return nil
		case message.ID == f.commandID:
			return json.Unmarshal(message.Result, result)
		}
	}
	return err
}

func (f *firefox) close() {
	if f.command != nil {
		_ = f.command.Process.Signal(syscall.SIGTERM)
		_ = f.command.Wait()
	}
}

func (f *firefox) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.contextID, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) reload() error {
	return f.call("browsingContext.reload", object{"context": f.contextID, "wait": "complete"}, nil)
}

// remoteValue is a string or a DOM node.
type remoteValue struct {
	Value    any
	SharedID string
}

func (f *firefox) evaluateValue(expression string) (remoteValue, error) {
	var response struct {
		Result           remoteValue
		ExceptionDetails struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.contextID}, "awaitPromise": true}, &response)
	if response.ExceptionDetails.Text != "" {
		err = errors.New(response.ExceptionDetails.Text)
	}
	return response.Result, err
}

func (f *firefox) evaluate(expression string) (string, error) {
	result, err := f.evaluateValue(expression)
	return fmt.Sprint(result.Value), err
}

func (f *firefox) setViewport(width, height int64) error {
	return f.call("browsingContext.setViewport", object{"context": f.contextID, "viewport": object{"width": width, "height": height}}, nil)
}

func (f *firefox) performActions(sourceType string, actions ...object) error {
	return errors.Join(
		f.call("input.performActions", object{"context": f.contextID, "actions": []object{{"type": sourceType, "id": sourceType, "actions": actions}}}, nil),
		f.call("input.releaseActions", object{"context": f.contextID}, nil))
}

func (f *firefox) clickAt(x, y, clickCount int) error {
	actions := []object{{"type": "pointerMove", "x": x, "y": y}}
	for range clickCount {
		actions = append(actions, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
	}
	return f.performActions("pointer", actions...)
}

func (f *firefox) pressKey(key rune) error {
	return f.performActions("key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
}

// WebDriver BiDi has no input method, so these two dispatch the events of a composition in Firefox's order.
func (f *firefox) updateComposition(text string) error {
	return f.dispatchComposition("compositionupdate", text, true)
}

func (f *firefox) commitComposition(text string) error {
	return f.dispatchComposition("compositionend", text, false)
}

func (f *firefox) dispatchComposition(eventType, text string, isComposing bool) error {
	_, err := f.evaluate(fmt.Sprintf(`((input, type, data, isComposing) => {
		input.value = data;
		input.dispatchEvent(new CompositionEvent(type, { data, bubbles: true }));
		input.dispatchEvent(new InputEvent("input", { data, isComposing, inputType: "insertCompositionText", bubbles: true }));
	})(document.activeElement, %q, %q, %t)`, eventType, text, isComposing))
	return err
}

func (f *firefox) setFile(selector, path string) error {
	element, err := f.evaluateValue(fmt.Sprintf("document.querySelector(%q)", selector))
	if err != nil {
		return err
	}
	return f.call("input.setFiles", object{"context": f.contextID, "element": object{"sharedId": element.SharedID}, "files": []string{path}}, nil)
}
