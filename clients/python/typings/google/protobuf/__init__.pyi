"""Types of the parts of Protobuf that the library uses. Debian 12 packages none."""
