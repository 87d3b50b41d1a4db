"""Files become values that know their place."""
