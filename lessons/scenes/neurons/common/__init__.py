"""What several of the chapter's scenes share."""
