//go:build slow

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	df "google.golang.org/api/dataflow/v1b3"

	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
	"termsift/runners/runnertest"
)

// TestScheduledCommands runs each schedule's own command: on a full crawl, and then on half of one.
func TestScheduledCommands(t *testing.T) {
	for _, c := range []struct{ file, command, directory string }{
		{"termsift.service", `ExecStart=/usr/local/bin/termsift (.*)`, t.TempDir()},
		{"cronjob.yaml", `args: \[(.*)\]`, storagetest.Bucket(t)},
	} {
		s := newCorpusFixture(t, c.directory)
		command := regexp.MustCompile(c.command).FindSubmatch(s.readFile("../../scripts/schedules/" + c.file))[1]
		args := strings.Fields(strings.NewReplacer(
			"/srv/crawl", s.in, "/var/lib/termsift", s.out, "gs://BUCKET/crawl", s.in, "gs://BUCKET/terms", s.out, ",", "", `"`, "",
		).Replace(string(command)))
		expected := s.computeExpectedTables()
		s.expectExit(s.startCommand(args...), 0, "")
		s.requireNoError(storage.Remove(t.Context(), storage.Join(s.in, "pages.jsonl")))
		s.expectExit(s.startCommand(args...), 1, "--max-shrink")
		s.checkTables(expected)
	}
}

func TestCloudScheduler(t *testing.T) {
	s := newCorpusFixture(t, storagetest.Bucket(t))
	bin := t.TempDir()
	const gcloud = "#!/bin/sh\nfor last; do :; done\nprintf %s \"${last#--message-body=}\"\n"
	s.requireNoError(os.WriteFile(filepath.Join(bin, "gcloud"), []byte(gcloud), 0o755))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	body, err := exec.Command("../../scripts/schedules/cloud-scheduler", "project", "region", "account", "gs://b/t.json", s.in, s.out).Output()
	s.requireNoError(err)
	var request df.LaunchFlexTemplateRequest
	s.requireNoError(runnertest.Decode(strings.NewReader(string(body)), &request))
	if environment := request.LaunchParameter.Environment; environment.MaxWorkers != 20 || environment.MachineType != "n2-standard-8" {
		t.Errorf("environment = %+v, expected the default worker cap and machine type", environment)
	}
	s.launchTemplate(request.LaunchParameter.Parameters)
	s.checkTables(s.computeExpectedTables())
}
