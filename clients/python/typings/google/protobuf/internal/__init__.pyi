"""What the generated stubs refer to."""
