"""Search the numbers that an author marks as adjustable, for even roles and a chosen length."""
