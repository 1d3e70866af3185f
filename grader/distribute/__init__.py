"""What leaves the instructor's machine: stubs, handouts and bundles."""
