# Makes src/generated from the protocol's schema.
version: v2
clean: true
inputs:
  - directory: ../../proto
    exclude_paths: [../../proto/throng/v1/log.proto]
plugins:
  - local: protoc-gen-es
    out: src/generated
    opt: [target=ts, import_extension=js]
