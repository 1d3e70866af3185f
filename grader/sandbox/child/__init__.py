"""What runs in the worker and its children. Students can read this memory: import no answers."""
