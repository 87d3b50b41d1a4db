"""One module for each page. Their addresses are private, and may change in any release."""
