package pagecounts

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"

	"termsift/internal/storage"
)

// LoadCertificates reads CAFile into CACertificates, so that workers need no access to the file.
func (o *Options) LoadCertificates(ctx context.Context) (err error) {
	if o.CAFile == "" {
		return nil
	}
	if o.CACertificates, err = storage.ReadFile(ctx, o.CAFile); err != nil {
		return fmt.Errorf("--web-ca-file: %w", err)
	}
	// Only certificates are retained: the file may also hold a private key, and the options are stored with the job.
	rest := o.CACertificates
	o.CACertificates = nil
	for block, rest := pem.Decode(rest); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			o.CACertificates = append(o.CACertificates, pem.EncodeToMemory(block)...)
		}
	}
	if !x509.NewCertPool().AppendCertsFromPEM(o.CACertificates) {
		return fmt.Errorf("--web-ca-file %s holds no certificate in PEM format", o.CAFile)
	}
	return nil
}

// newTransport returns a transport that trusts only CACertificates or, without any, the system's authorities.
func (o Options) newTransport() http.RoundTripper {
	if o.CACertificates == nil {
		return http.DefaultTransport
	}
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM(o.CACertificates)
	return &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: authorities, MinVersion: tls.VersionTLS12}}
}
