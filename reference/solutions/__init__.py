"""The stubs filled in. They share no logic with the engine, and are never shipped."""
