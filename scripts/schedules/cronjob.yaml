# Refreshes the lists every night, in one pod. Set IMAGE (see scripts/dataflow/Dockerfile) and BUCKET,
# and give the service account access to the bucket.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: termsift
spec:
  schedule: "0 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 3 # a new pod reuses the completed shards
      template:
        spec:
          serviceAccountName: termsift
          restartPolicy: Never
          terminationGracePeriodSeconds: 60
          containers:
            - name: termsift
              image: IMAGE
              command: [/usr/local/bin/termsift]
              args: [run, "gs://BUCKET/crawl", "--out=gs://BUCKET/terms", --keep=14, --max-shrink=0.2, --memory=2GB]
              resources:
                requests: {cpu: "4", memory: 3Gi}
                limits: {cpu: "4", memory: 3Gi}
              securityContext:
                runAsUser: 65532
                allowPrivilegeEscalation: false
