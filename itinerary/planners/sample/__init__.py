"""The bundled, model-written sample catalog."""
