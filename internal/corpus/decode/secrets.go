package decode

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	// userInfoPattern ends at the authority's last "@". Its second branch is a password with an unescaped "/", "?" or
	// "#", which differs from a port in not being numeric.
	userInfoPattern = regexp.MustCompile(`(://|^//)(?:[^/?#\s]*@|[^/?#:@\[\s]*:\d*[^\d/?#@\s][^@\s]*@)`)
	// bareUserInfoPattern matches the credentials of a URL without a scheme.
	bareUserInfoPattern = regexp.MustCompile(`^[^/:@\s]+:[^/\s]+@([\w.-]+(?::\d+)?/)`)
	parameterPattern    = regexp.MustCompile(`(?:&amp;|[?&#])[^=?&;#/\s]+=[^&;#\s]*|;[^=?&;#/\s]+=[^?&;#/\s]*`)

	secretNamePattern = regexp.MustCompile(`(?i)(token|secret|password|passwd|passcode|passphrase|pwd|signature|credentials?|authorization|jwt|hmac|assertion|` +
		`sess(ion)?[_-]?(id)?|(api|access|secret|auth|app|private|client|license|subscription|session|res(ource)?|rl)key(_?id)?|saml(request|response))\]?$|` +
		`(^|[_.\[-])(key|sig|sign|auth|pass|pw|otp|bearer)\]?$|^(x-amz-|x-goog-|oauth_)|^(key-pair-id|googleaccessid)$`)
	// ambiguousNamePattern matches the parameters that hold either a short identifier or a long secret.
	ambiguousNamePattern = regexp.MustCompile(`(?i)^(code|sid|ticket|tk|t|access|nonce)$`)
)

// RedactURL removes the user name, the password and the secret query, path and fragment parameters from source.
// A source without them is unchanged, whether or not it is a URL.
func RedactURL(source string) string {
	if strings.Contains(source, "@") {
		source = bareUserInfoPattern.ReplaceAllString(userInfoPattern.ReplaceAllString(source, "$1"), "$1")
	}
	if !strings.Contains(source, "=") {
		return source
	}
	var output strings.Builder
	copiedLength, pendingSeparator := 0, "" // the "?" or "#" of a removed parameter passes to the next one
	for _, match := range parameterPattern.FindAllStringIndex(source, -1) {
		parameter := strings.TrimPrefix(source[match[0]+1:match[1]], "amp;")
		separator := source[match[0] : match[1]-len(parameter)]
		if pendingSeparator != "" && match[0] == copiedLength && separator != "#" {
			separator = pendingSeparator
		}
		output.WriteString(source[copiedLength:match[0]])
		if copiedLength, pendingSeparator = match[1], ""; !isSecretParameter(parameter) {
			output.WriteString(separator + parameter)
		} else if separator == "?" || separator == "#" {
			pendingSeparator = separator
		}
	}
	return output.String() + source[copiedLength:]
}

func isSecretParameter(parameter string) bool {
	const minSecretLength, maxNestedLength = 16, 4096
	if unescaped, err := url.QueryUnescape(parameter); err == nil {
		parameter = unescaped
	}
	name, value, _ := strings.Cut(parameter, "=")
	return secretNamePattern.MatchString(name) || len(value) >= minSecretLength && ambiguousNamePattern.MatchString(name) ||
		strings.HasPrefix(value, "eyJ") && strings.Count(value, ".") >= 2 || // a JSON Web Token
		strings.ContainsAny(value, "=@") && (len(value) > maxNestedLength || RedactURL(value) != value) // a redirect target
}

// RedactEmbeddedURLs applies RedactURL to each URL in text.
func RedactEmbeddedURLs(text string) string {
	var output strings.Builder
	copiedLength := 0
	for offset := 0; ; {
		index := strings.Index(text[offset:], "://")
		if index < 0 {
			break
		}
		start := offset + index
		offset = start + len("://")
		for offset < len(text) && text[offset] > ' ' && text[offset] <= '~' && !strings.ContainsRune(`"<>`, rune(text[offset])) {
			offset++
		}
		address := strings.TrimRight(text[start:offset], ".,)")
		if redacted := RedactURL(address); redacted != address {
			output.WriteString(text[copiedLength:start] + redacted)
			copiedLength = start + len(address)
		}
	}
	if copiedLength == 0 {
		return text
	}
	return output.String() + text[copiedLength:]
}
