"""From a submission to a Report: run, validate, check, diagnose, score."""
