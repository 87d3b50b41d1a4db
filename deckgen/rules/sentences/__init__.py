"""Any rule as plain sentences. Each template is a whole message, so no grammar is computed."""
