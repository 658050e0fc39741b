"""The sample catalog: well-known places, model-written and unverified."""
