"""The tool: it runs submissions, judges them and reports."""
