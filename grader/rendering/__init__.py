"""Reports, traces and figures as text, pages and pictures."""
