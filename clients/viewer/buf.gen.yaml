# Makes the client's generated code, beside the copy of the client that scripts/prepare takes.
version: v2
inputs:
  - directory: ../../proto
    exclude_paths: [../../proto/throng/v1/log.proto]
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: build/client/generated
    opt: [target=ts, import_extension=js]
