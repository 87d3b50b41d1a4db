"""A PDF measures in points."""

POINTS_PER_INCH = 72
MM_PER_INCH = 25.4
MM = POINTS_PER_INCH / MM_PER_INCH  # One millimetre, in points.
