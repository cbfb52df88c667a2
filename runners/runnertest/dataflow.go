package runnertest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/runtime/graphx"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/util/protox"
	pipepb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/pipeline_v1"
	df "google.golang.org/api/dataflow/v1b3"
	"google.golang.org/protobuf/proto"

	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

// Dataflow stands in for Dataflow's API, for one job at a time. It validates requests against Google's
// client types, and runs the staged graph with the staged binary, started as Beam's container starts it.
type Dataflow struct {
	*job
	Flags   map[string]string // the flags that direct a submission to this server
	Request *df.Job           // the last one

	t       testing.TB
	cluster Cluster
}

// NewDataflow starts the stand-in, and gives this process temporary credentials for it.
// It skips the test unless the test's own binary can be a worker.
func NewDataflow(t testing.TB, cluster Cluster) *Dataflow {
	if build, _ := debug.ReadBuildInfo(); runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" ||
		!slices.Contains(build.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		t.Skip("Dataflow's workers need a static linux/amd64 binary: test there, with CGO_ENABLED=0")
	}
	d := &Dataflow{t: t, cluster: cluster}
	routes := http.NewServeMux()
	route := func(method, path string, handle func(*http.Request) (any, error)) {
		routes.HandleFunc(method+" /v1b3/projects/project/locations/region/jobs"+path, func(w http.ResponseWriter, r *http.Request) {
			value, err := handle(r)
			if err != nil || r.Header.Get("Authorization") == "" {
				http.Error(w, fmt.Sprint("no token, or ", err), http.StatusBadRequest)
				return
			}
			_ = json.NewEncoder(w).Encode(value)
		})
	}
	route("POST", "", func(r *http.Request) (any, error) { return df.Job{Id: "job-1"}, d.Start(r.Body) })
	route("GET", "/job-1", func(*http.Request) (any, error) { return df.Job{CurrentState: "JOB_STATE_" + d.State().String()}, nil })
	route("GET", "/job-1/messages", func(*http.Request) (any, error) {
		return df.ListJobMessagesResponse{JobMessages: []*df.JobMessage{{MessageText: fmt.Sprint(d.err)}}}, nil
	})
	route("PUT", "/job-1", func(r *http.Request) (any, error) {
		var update df.Job
		err := Decode(r.Body, &update)
		if update.RequestedState == "JOB_STATE_CANCELLED" {
			d.cancel()
		}
		return update, err
	})
	routes.HandleFunc("POST /token", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"access_token":"token","token_type":"Bearer","expires_in":3600}`)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	d.Flags = map[string]string{
		"project": "project", "region": "region", "staging_location": storagetest.Bucket(t) + "/staging", "dataflow_endpoint": server.URL,
	}
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", writeCredentials(t, server.URL+"/token"))
	return d
}

// Args returns Flags as a command line.
func (d *Dataflow) Args() (args []string) {
	for name, value := range d.Flags {
		args = append(args, "--"+name+"="+value)
	}
	return args
}

func writeCredentials(t testing.TB, tokenURL string) string {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(map[string]string{
		"type": "service_account", "client_email": "test@example.invalid", "token_uri": tokenURL,
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
	})
	path := filepath.Join(t.TempDir(), "credentials.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Decode reads JSON into one of Google's client types, and rejects a field that the type lacks.
func Decode(r io.Reader, value any) error {
	decoder := json.NewDecoder(r)
	decoder.DisallowUnknownFields()
	return decoder.Decode(value)
}

// boot replaces Beam's container. Prism serves everything at one address, and quotes the id.
const boot = `#!/bin/sh
exec "${0%/*}/termsift" --worker=true "$(echo "$1" | tr -d "'")" --logging_endpoint="${2#*=}" --control_endpoint="${2#*=}" --semi_persist_dir=. 2>/dev/null
`

// Start runs the job in a request, or in a staged template.
func (d *Dataflow) Start(request io.Reader) error {
	d.Request = &df.Job{}
	var options struct{ Options struct{ PipelineURL string } }
	if err := Decode(request, d.Request); err != nil {
		return err
	}
	if err := json.Unmarshal(d.Request.Environment.SdkPipelineOptions, &options); err != nil {
		return err
	}
	staged := d.Request.Environment.WorkerPools[0].Packages[0]
	binary, err := storage.ReadFile(d.t.Context(), staged.Location)
	if err != nil || fmt.Sprintf("%x", sha256.Sum256(binary)) != staged.Sha256 {
		return errors.Join(errors.New("the worker is not staged as described"), err)
	}
	model, err := storage.ReadFile(d.t.Context(), options.Options.PipelineURL)
	graph, directory := &pipepb.Pipeline{}, d.t.TempDir()
	err = errors.Join(err, proto.Unmarshal(model, graph),
		os.WriteFile(filepath.Join(directory, "termsift"), binary, 0o755), os.WriteFile(filepath.Join(directory, "boot"), []byte(boot), 0o755))
	if err != nil {
		return err
	}
	for _, environment := range graph.GetComponents().GetEnvironments() {
		environment.Urn = graphx.URNEnvProcess
		environment.Payload = protox.MustEncode(&pipepb.ProcessPayload{Command: filepath.Join(directory, "boot")})
	}
	d.job = startJob(d.t, d.cluster, graph)
	return nil
}
