# The Flex Template's launcher. Build it in a directory that holds a static linux/amd64 termsift.
FROM gcr.io/dataflow-templates-base/go-template-launcher-base
COPY termsift /usr/local/bin/termsift
ENV FLEX_TEMPLATE_GO_BINARY=/usr/local/bin/termsift
ENTRYPOINT ["/opt/google/dataflow/go_template_launcher"]
