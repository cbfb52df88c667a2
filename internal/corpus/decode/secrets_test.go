package decode

import "testing"

func TestRedactURL(t *testing.T) {
	for source, expected := range map[string]string{
		"https://user:pw@host/p?id=0&access_token=x":               "https://host/p?id=0",
		"https://host/p?apiKey=x&Password=y&q=1#top":               "https://host/p?q=1#top",
		"https://ghp_x@host/a@b":                                   "https://host/a@b",
		"ftp://user:p@ss@host/":                                    "ftp://host/",
		"https://user:pa/s#s@host/":                                "https://host/",
		"user:pw@host.example/p":                                   "host.example/p",
		"https://host/p;jsessionid=A1?x=1&amp;sig=y":               "https://host/p?x=1",
		"https://host/#access_token=x&state=1":                     "https://host/#state=1",
		"https://b/o?X-Amz-Credential=a&X-Amz-Signature=b":         "https://b/o",
		"https://host/?next=https%3A%2F%2Fb%2F%3Ftoken%3Dx&page=2": "https://host/?page=2",
		"https://host/?code=0123456789abcdef0":                     "https://host/",
		"page.html?client_secret=x":                                "page.html",
		"https://host:8080/@ann?code=600519&keyword=a&author=b":    "https://host:8080/@ann?code=600519&keyword=a&author=b",
		"ann@example.com":                                          "ann@example.com",
	} {
		if actual := RedactURL(source); actual != expected {
			t.Errorf("RedactURL(%q) = %q, expected %q", source, actual, expected)
		}
	}
}
