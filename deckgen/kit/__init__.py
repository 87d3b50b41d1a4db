"""The pipeline, and the kit or report that comes out of it."""
