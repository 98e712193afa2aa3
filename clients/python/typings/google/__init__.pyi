"""The namespace that Protobuf is in."""
