"""Canvases, forms, fonts, colours and pixels: the only place that reaches into reportlab."""
