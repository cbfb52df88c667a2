package runners

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// submissionGracePeriod is how long a job that the job server was still submitting may take to appear on the cluster.
const submissionGracePeriod = 5 * time.Second

// cancelOnCluster cancels a job through Flink's REST API. Beam's Cancel only interrupts the job server's thread
// that waits for the job, which keeps running. The job's options, as the server completed them, hold the REST address.
func cancelOnCluster(ctx context.Context, client jobpb.JobServiceClient, endpoint, jobID string) error {
	response, err := client.GetJobs(ctx, &jobpb.GetJobsRequest{})
	if status.Code(err) == codes.Unimplemented { // another runner's job server
		return nil
	}
	if err != nil {
		return err
	}
	index := slices.IndexFunc(response.GetJobInfo(), func(job *jobpb.JobInfo) bool { return job.GetJobId() == jobID })
	if index < 0 {
		return nil
	}
	options := response.GetJobInfo()[index].GetPipelineOptions().GetFields()
	restURL, found := resolveRESTURL(options["beam:option:flink_master:v1"].GetStringValue(), endpoint)
	if !found {
		return nil
	}
	return cancelJobByName(ctx, restURL, options["beam:option:job_name:v1"].GetStringValue())
}

// resolveRESTURL converts the job server's --flink-master, in which localhost is the host of endpoint.
// An embedded Flink, such as [local], has no REST address.
func resolveRESTURL(master, endpoint string) (restURL string, found bool) {
	host, port, err := net.SplitHostPort(strings.TrimPrefix(master, "http://"))
	if err != nil {
		return "", false
	}
	if host == "localhost" || net.ParseIP(host).IsLoopback() {
		host, _, _ = net.SplitHostPort(endpoint) // validateFlink has parsed it
	}
	return "http://" + net.JoinHostPort(host, port), true
}

// cancelJobByName returns once the cluster has no active job with the name.
func cancelJobByName(ctx context.Context, restURL, name string) error {
	type flinkJob struct{ JID, Name, State string }
	for deadline := time.Now().Add(submissionGracePeriod); ; {
		var overview struct{ Jobs []flinkJob }
		if err := callREST(ctx, http.MethodGet, restURL+"/jobs/overview", &overview); err != nil {
			return err
		}
		index := slices.IndexFunc(overview.Jobs, func(job flinkJob) bool { return job.Name == name })
		if index < 0 && time.Now().After(deadline) {
			return nil
		}
		if index >= 0 {
			job := overview.Jobs[index]
			if slices.Contains([]string{"CANCELLING", "CANCELED", "FAILING", "FAILED", "FINISHED"}, job.State) {
				return nil
			}
			// Flink refuses if the job has terminated meanwhile, which the next overview shows.
			if err := callREST(ctx, http.MethodPatch, restURL+"/jobs/"+url.PathEscape(job.JID)+"?mode=cancel", new(any)); err == nil || time.Now().After(deadline) {
				return err
			}
		}
		if err := gax.Sleep(ctx, time.Second/4); err != nil {
			return err
		}
	}
}

func callREST(ctx context.Context, method, address string, result any) error {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s", method, address, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(result)
}
