"""How a heuristic, a formulation and a plain function are called. Each is judged elsewhere."""
