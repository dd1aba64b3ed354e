"""The lab: any network, on toy patterns or a table."""
