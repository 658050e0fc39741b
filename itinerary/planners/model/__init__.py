"""The model planner: what to ask a model, and how to read its answers. It makes no calls itself."""
