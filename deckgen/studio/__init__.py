"""The studio: a front end in the browser, over the same functions as the command line."""
